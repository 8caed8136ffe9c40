# Model-labelled. Each line is typical minutes, then a chore; markup.py has the notation.
hands_on: |
  5 chop $amount $veg
  5 dice the $veg {finely|into small cubes|}
  4 slice the $veg {thinly|into rings|lengthwise}
  3 mince {2|3|four} cloves of garlic
  8 peel the $veg
  10 peel and *cut the $veg into {1-inch|2 cm|bite-size} pieces
  4 grate $amount {cheese|parmesan|carrot}
  2 zest and *juice {2 lemons|a lime}
  5 core and *quarter the apples
  6 hull the strawberries
  10 shell the {peas|prawns}
  8 trim the fat from the $meat
  10 debone the $meat
  6 shred the $meat with two forks
  5 pound the $meat to an even thickness
  6 carve the $meat
  2 season the $meat with $spice and $spice
  3 rub the $meat all over with $spice
  2 pat the $meat dry with paper towels
  5 coat the $meat in flour, egg and breadcrumbs
  6 thread the $meat onto skewers
  8 stuff the peppers with the filling
  10 knead the dough @ until smooth and elastic
  8 turn the dough out onto a floured board and *knead
  2 punch_down the risen dough
  5 roll_out the pastry to {1/4 inch|3 mm}
  8 shape the mixture into {12 balls|patties|a loaf}
  4 divide the dough into 8 pieces
  6 cut_out the cookies and *arrange them on the baking sheet
  3 whisk the eggs with $amount $dry
  4 beat the butter and sugar @ until light and fluffy
  4 cream the butter with $amount sugar
  5 whip the cream @ until stiff peaks form
  3 mix $amount $dry with $amount $liquid
  2 stir_in the $dry until just combined
  2 fold_in the {egg whites|chocolate chips|berries}
  2 sift the $dry into a bowl
  3 combine the $dry, $spice and $liquid in a large bowl
  3 measure_out $amount $dry
  2 weigh the $dry
  2 blend the $veg with the $liquid @ until smooth
  3 puree the $meal with a stick blender
  1 pulse the nuts in [the food processor]
  4 mash the potatoes with butter
  3 crush the biscuits
  2 toss the $veg with oil and $spice
  2 drain the {pasta|beans|noodles}
  3 strain the $meal through a sieve
  2 grease and *line a {9x13|20 cm} baking tin
  2 pour the batter into the prepared pan
  2 spread the sauce over the base
  2 brush the tops with beaten egg
  1 sprinkle with $spice and *serve
  2 garnish the $meal with parsley
  1 drizzle with olive oil
  8 layer the noodles, sauce and cheese in the baking dish
  12 frost the cooled cake
  15 decorate the baked cookies
  8 pipe the filling into the shells
  15 wrap the dumplings
  5 assemble the {tacos|burgers|sandwiches}
  3 plate the $meal
  2 ladle the $meal into bowls
  3 spoon the chilled mixture into glasses
  2 transfer the $bake to a wire rack
  1 remove the $bake from [the oven]
  3 cut the $bake into squares
  2 crack {3|4|six} eggs into a bowl
  3 separate the eggs
  2 add $amount $liquid and *mix well
  1 shake the dressing in a jar
  3 prepare the marinade
  2 baste the roast
  2 taste and *adjust the seasoning
  4 =in a {large|medium|small} bowl, *whisk together the $dry, $spice and $liquid
  5 =using an electric mixer, *beat the eggs @ until pale
  6 =on a floured surface, *roll the dough into a rectangle
  6 wash the $veg. *chop them roughly
  5 put the $dry in a bowl. *rub in the butter with your fingertips
  4 add the eggs one at a time. *beat well after each
  3 cover the $bake with the icing
  3 cut the marinated $meat into strips
  4 peel the boiled eggs
hands_on_hazard: |
  6 fry the $veg @ until golden, turning often
  8 fry the $meat in batches, turning as they brown
  5 saute the $veg in butter @ until soft
  5 stir-fry the $veg over high heat
  5 sear the $meat on all sides
  8 brown the mince, breaking it up with a spoon
  20 stir the risotto @, adding stock a ladle at a time
  6 cook the $meal over medium heat @, stirring constantly
  5 cook and *stir the $veg @ until tender
  5 whisk the sauce over low heat @ until it thickens
  3 toast the {nuts|spices|seeds} in a dry pan, shaking it often
  4 melt the butter in a saucepan, stirring
  5 melt the chocolate over simmering water, stirring all the time
  10 deep-fry the {doughnuts|fritters}, flipping once
  10 grill the $meat @, turning frequently
  12 flip the pancakes as they cook
  2 deglaze the pan with $liquid, scraping the bottom
  2 flambe the bananas
  2 torch the sugar topping
  4 char the peppers over the flame
  7 heat the oil in a skillet. *add the $veg and *stir @ until fragrant
  4 add the $veg to the pan and *saute
  6 pan-fry the $meat @ on each side
  3 make a roux on [the stove]
  5 keep stirring the $meal on [the hob]
  2 rinse the {rice|beans|quinoa} under cold running water
  6 =in a large skillet, *cook the $meat over medium-high heat, stirring, until no longer pink
  3 toss the noodles in the hot wok
  4 skim the foam off the boiling stock
parallel: |
  12 preheat [the oven] to $heat
  30 bake the $bake at $heat
  25 bake @ until {golden|set|a skewer comes out clean|bubbling}
  30 bake in [the preheated oven] @ until golden brown
  35 bake, uncovered, at $heat
  15 blind-bake the crust
  40 roast the $veg at $heat
  70 roast the $meat @ until the juices run clear
  180 slow-cook the $meat on low
  120 braise the $meat in [the oven]
  25 pressure-cook the beans
  15 air-fry the $veg at $heat
  3 microwave on high @ until hot
  40 cover with foil and *bake
  30 put the tray in [the oven]. *bake @ until crisp
  20 return the dish to [the oven] @ until the cheese melts
  35 place the $bake on the middle rack and *bake at $heat
  60 let the dough rise @ until doubled in size
  60 cover the bowl and *leave to rise in a warm place
  45 proof the {rolls|loaf}
  8 let the yeast stand @ until foamy
  20 rest the {dough|batter}
  10 let the $meat rest @ before carving
  10 allow the $bake to cool {in the tin|completely|slightly}
  20 cool the $bake on a wire rack
  15 let cool
  5 let stand
  15 set_aside to cool
  10 remove from the heat and *let it sit, covered
  60 chill the {dough|mixture|custard} @ until firm
  120 refrigerate @ until set
  60 cover and *refrigerate
  45 wrap the pastry in cling film. *chill in [the fridge]
  180 freeze @ until solid
  30 place the bowl in [the freezer] to firm up
  120 leave the jelly to set
  60 marinate the $meat in [the fridge]
  40 leave the $meat to marinate
  240 brine the $meat
  240 soak the {beans|lentils|chickpeas} in cold water
  15 soak the {raisins|noodles|mushrooms} in warm $liquid
  5 bloom the gelatine
  20 macerate the berries in sugar
  15 infuse the cream with vanilla
  30 pickle the $veg in the vinegar
  480 ferment the batter
  30 leave the salted $veg to drain
  20 press the tofu under a weight
  30 bring the {butter|eggs|steak} to room temperature
  20 let the butter soften
  240 dehydrate the apple slices
  90 dry the meringues in [the oven]
  20 wait @ until the glaze has hardened
  5 let the couscous absorb the stock
  30 let the flavours meld
  60 cook the $meat sous vide at 57 degrees
  360 cook on low in [the crock pot]
  15 =once cool, *chill the $bake in [the refrigerator]
  25 =with the lid on, *bake the $meal at $heat
  8 toast the nuts in [the oven]
parallel_hazard: |
  25 simmer the $meal @ over low heat
  20 simmer, {covered|uncovered}, @ until thickened
  30 let the $meal simmer
  40 leave the $meal to bubble away on [the stove]
  25 reduce the heat, *cover and *simmer
  25 bring to a boil. *lower the heat and *simmer @ until tender
  10 bring {a large pot of salted water|$amount $liquid} to {a|the} boil
  15 boil the $veg @ until soft
  10 cook the {spaghetti|noodles|pasta} in boiling water @ until al dente
  8 parboil the potatoes
  12 steam the $veg
  15 poach the {pears|chicken|salmon} in $liquid
  60 stew the $meat gently
  15 let the sauce reduce by half
  20 cover the pan and *cook on low @ until the liquid is absorbed
  30 add $amount $liquid and *simmer
  12 hard-boil the eggs
  5 heat a pan of water on [the hob]
  120 keep the stock at a low simmer
  180 smoke the ribs over the coals
  20 =in a covered saucepan, *simmer the $veg in the $liquid
  25 pour_in the $liquid. *cover and *let cook, undisturbed
  5 broil the top @ until browned
