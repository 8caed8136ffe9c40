# Model-labelled. Fragments of recipe steps; a step is waiting work if it has a `wait_` fragment.
food: |
  the {$veg|$veg|$meat|$meal|batter|dough|noodles|rice|eggs|filling|beans|oats|pasta|tortilla|mixture|contents|cheese|butter|chocolate|corn|bread}
vessel: |
  {a|the} {|||large |small |medium |shallow |microwave-safe |clean |separate |non-stick }{bowl|bowl|mug|dish|plate|cup|jar|tray|ramekin|container|tin}
pan: |
  {a|the} {||large |small |heavy |non-stick |deep }{pan|skillet|saucepan|pot|wok|frying pan}
tool: |
  {a|a|the} {fork|spoon|whisk|spatula|knife|sharp knife|wooden spoon|butter knife|ladle|paper towel|brush|toothpick|pair of tongs}
bit: |
  {$amount|1/4 tsp|1 tbsp|2 - 3 tablespoons of|a pinch of|some|the|the remaining|half of the|1/8 cup|4 oz} {$dry|$liquid|$spice|oil|honey|salsa|yogurt|soy sauce|jam|mayonnaise|vinegar}
count: |
  {2|3|4|6|8|12|two|four|3 - 4|2-3|4 to 6|5 or 6|1 - 2}
step_opener: |
  using $tool,
  {with $tool|using your {hands|fingers}},
  in $vessel,
  in $pan{| over medium heat},
  on a {cutting board|floured surface|plate},
  {to serve|for the {sauce|topping|filling}|if you like|if needed|working in batches|off the heat},
step_aside: |
  ({optional|to taste|if desired|if using|see note|or more|about $count pieces|$count at a time|roughly 1 inch|about 1/2 cup|any kind will do})
  ({it will be hot|be careful|it should look {glossy|smooth|thick}|times vary|a little is enough|i use $tool|no need to be exact|it may splatter})
hand: |
  *add $bit
  *add $bit and $bit to $vessel
  *add $food{| to $pan}
  *stir {well|gently|to combine|until smooth|once or twice|$count times}
  *stir_in $bit
  *stir $food{| with $tool}
  *mix {well|thoroughly|everything together|until no lumps remain}
  *mix $bit with $bit
  *whisk {$food|in $bit|until frothy}
  *beat $food {lightly|until fluffy}
  *fold_in $bit
  *combine $bit, $bit and $bit
  *toss {$food |}to coat
  *pour $bit {into $vessel|over the top}
  *pour $food into $vessel
  *pour_off the {fat|liquid}
  *drizzle {with $bit|$bit over $food}
  *sprinkle {with $bit|$bit on top}
  *season {with $spice and $spice|to taste}
  *cut $food into $count {pieces|wedges|strips|squares}
  *cut {it|them|$food} in half
  *slice $food {thinly|into $count rounds|1/4 inch thick}
  *chop {$food|$count $veg}
  *dice $food
  *mince $count cloves of garlic
  *peel $food
  *grate $food
  *shred $food with two forks
  *tear $count {leaves|slices} into pieces
  *trim the {ends|fat|crusts}
  *core the {apple|pear}
  *remove the {seeds|skin|lid|foil|stems|bones}
  *remove from the {heat|microwave|oven|pan}
  *take $food out of the {oven|microwave|fridge|packet}
  *crack $count eggs into $vessel
  *mash $food with $tool
  *crush $count {crackers|cloves|biscuits}
  *crumble $food over the top
  *spread $bit {evenly|over $food|to the edges}
  *spoon $food into $vessel
  *scoop $count spoonfuls onto $food
  *ladle $food into bowls
  *place $food {in|on} $vessel
  *put $food in {$vessel|$pan}
  *arrange $count slices {on the plate|in a single layer|1 inch apart}
  *layer $food on top
  *lay $food flat
  *top with $bit
  *garnish with {parsley|$count leaves|lime}
  *serve {hot|at once|with $food}
  *transfer {$food |}to $vessel
  *divide between $count {plates|bowls}
  *drain {$food|well}
  *rinse $food under cold water
  *strain $food
  *pat $food dry
  *squeeze {the lemon|out the water}
  *roll {$food into $count balls|it up tightly}
  *roll_out the dough
  *knead until elastic
  *shape into $count patties
  *press {down firmly|the edges together}
  *flatten with $tool
  *wrap $food in {foil|a paper towel}
  *cover {with a lid|with plastic wrap|$vessel|loosely}
  *grease $vessel
  *line $vessel with {parchment|a liner}
  *spray $vessel with oil
  *brush with {egg|melted butter}
  *rub $bit into $food
  *coat $food in $dry
  *dip each piece in the {egg|sauce}
  *measure $bit
  *sift the $dry
  *flip {$food|it over}
  *scrape_down the sides
  *poke $count holes in $food
  *score the top
  *stuff $food with the filling
  *thread $count pieces onto each skewer
  *secure with a toothpick
  *fluff with a fork
  *shake {well|the jar}
  *swirl to coat the base
  *taste and *adjust the seasoning
  *discard the {bay leaf|liquid|peel}
  *break_up any lumps
  *open the {can|packet}
  *wipe the {knife|rim|bowl} clean
  *tap $vessel on the counter
  *pipe the {icing|cream} on top
  *invert onto a plate
  *zest the {lemon|orange}
  *blend until smooth
  *halve $count $veg
  *cube $food
  *juice the {lime|lemon}
  *dust with {cocoa|icing sugar}
  *scatter $bit over $food
  *stack $count slices
  *tuck_in the ends
  *separate the {eggs|leaves}
  *skim_off the foam
  *unwrap $food
  *pinch the seams shut
  *loosen the edges with $tool
  *spread the {toasted|melted|baked|chilled|boiled} {nuts|chocolate|topping} on top
  *slice the {roasted|cooked|steamed|cooled} {$meat|$veg}
until: |
  until {tender|soft|golden|done|set|hot|bubbly|melted|cooked through|lightly browned|thickened|crisp|the liquid is absorbed|no longer pink|it rises|the edges firm up}
wait_safe: |
  *microwave {$food|$vessel|it|the mug}{| on high| at 50 percent power| $until}
  *microwave {on high|uncovered|covered|again|$until}
  *microwave{|, stirring halfway|, stirring after each burst}
  *heat {$food |it |}in [the microwave]{| $until}
  *cook {on high |}in [the microwave]
  *reheat $food
  *warm $food through
  *bake {$food |}{at $heat|$until|on the middle rack}
  *roast {$food |}$until
  *return to [the oven] $until
  *toast {$food|$count slices of bread|the muffin}{| $until}
  *melt the {butter|chocolate|cheese}{| in [the microwave]}
  *chill {$food|until firm|in [the fridge]}
  *refrigerate {$food|until cold|before serving}
  *freeze {$food|until solid}
  *let {it|$food|them} {rest|stand|sit|cool|soak|set|thicken|rise}{| before serving| slightly}
  *allow {$food |it |}to {cool|rest|set|soften|infuse}
  *leave {$food |}to {marinate|prove|drain|cool|stand}
  *set_aside to {cool|soak|swell}
  *wait {$until|for it to cool|for the water to drip through}
  *steep the {tea|herbs}
  *marinate $food
  *soak $food in $liquid
  *thaw $food
  *cool on a rack
  *rest the {dough|meat}
  *brew the coffee
  *slow-cook $food
wait_flame: |
  *boil {$food|$count cups of water|$until}
  *bring {it |$food |}to a {boil|simmer|rolling boil}
  *simmer {$food |gently |uncovered |}$until
  *simmer{|, stirring occasionally| on low}
  *steam $food{| $until}
  *cook {$food |}$until
  *cook {$food |}{over|on} {low|medium|medium-high} heat{| $until}
  *cook {undisturbed|covered|the other side}{| $until}
  *continue cooking $until
  *fry $food until {done|cooked through}
  *let {it|$food} {cook|bubble|reduce|brown|come to a boil}
  *heat {$pan|the oil|$bit}{| over medium heat| until hot}
  *melt {the|1 tbsp} butter in $pan
  *poach $food
  *braise $food $until
  *broil $until
  *grill $food $until
  *reduce the sauce by half
also: |
  { and | and | and |, |, then |, then |, and | then |, and then |. |. |. then |; }
