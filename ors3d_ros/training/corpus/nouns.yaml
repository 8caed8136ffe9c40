# Model-labelled. Objects by what can be done to them, and the words for their looks and for food.
surface: |
  table
  desk
  coffee table
  dining table
  side table
  end table
  kitchen table
  conference table
  console table
  bedside table
  nightstand
  night stand
  counter
  countertop
  kitchen counter
  worktop
  kitchen island
  workbench
  bench
  tv stand
  windowsill
  mantelpiece
  dressing table
  vanity
  bar
  ledge
  podium
  reception desk
  standing desk
  ping pong table
  pool table
  cart
  trolley
  piano
  changing table
  ironing board
  tray
  stand
storage: |
  cabinet
  cupboard
  kitchen cabinet
  kitchen cabinets
  wall cabinet
  file cabinet
  filing cabinet
  display case
  wardrobe
  closet
  dresser
  chest of drawers
  drawer
  sideboard
  bookshelf
  bookcase
  shelf
  shelves
  shelving unit
  rack
  shoe rack
  coat rack
  wine rack
  dish rack
  spice rack
  magazine rack
  locker
  chest
  trunk
  pantry
  hutch
  toolbox
  box
  cardboard box
  crate
  basket
  laundry basket
  hamper
  storage bin
  container
  organizer
  backpack
  bag
  suitcase
  briefcase
  safe
  cubby
  medicine cabinet
  toy box
  trash can
  bin
  garbage can
  recycling bin
  wastebasket
  trash bin
  refrigerator
  fridge
  mini fridge
  freezer
seat: |
  chair
  chair
  chair
  chairs
  office chair
  armchair
  arm chair
  dining chair
  swivel chair
  folding chair
  rocking chair
  high chair
  desk chair
  recliner
  stool
  bar stool
  sofa
  couch
  sofa chair
  loveseat
  sectional
  futon
  ottoman
  footstool
  beanbag
  seat
  bed
  bunk bed
  crib
  daybed
  sofa bed
  dog bed
  mattress
fabric: |
  pillow
  pillows
  cushion
  cushions
  blanket
  duvet
  quilt
  throw
  bedspread
  sheet
  towel
  towels
  hand towel
  tablecloth
  curtain
  curtains
  drapes
  shower curtain
  rug
  carpet
  mat
  bath mat
  doormat
  yoga mat
  jacket
  coat
  shirt
  clothes
  apron
  scarf
  napkins
  teddy bear
  sleeping bag
  pillowcase
fixture: |
  window
  windows
  door
  doors
  sliding door
  closet door
  doorframe
  door handle
  wall
  mirror
  picture
  painting
  poster
  photo
  picture frame
  clock
  whiteboard
  blackboard
  bulletin board
  blinds
  shutters
  radiator
  vent
  railing
  banister
  pillar
  column
  fireplace
  light switch
  outlet
  thermostat
  smoke detector
  fire extinguisher
  sign
  calendar
  map
  headboard
  partition
  backsplash
  baseboard
  pipe
  ladder
  staircase
  towel rack
  soap dispenser
  paper towel dispenser
  hand dryer
  grab bar
  toilet
  urinal
  bidet
  shower
  shower door
  faucet
  toilet paper holder
  floor
  ceiling
basin: |
  sink
  kitchen sink
  bathtub
  bath
  tub
  basin
  washbasin
  utility sink
  double sink
  mop bucket
appliance: |
  dishwasher
  washing machine
  washer
  dryer
  tumble dryer
  clothes dryer
  microwave
  microwave oven
  oven
  toaster
  toaster oven
  kettle
  electric kettle
  coffee maker
  coffee machine
  espresso machine
  rice cooker
  slow cooker
  pressure cooker
  air fryer
  bread maker
  ice maker
  steamer
  dehydrator
  steriliser
  water heater
  boiler
  water dispenser
  fan
  ceiling fan
  desk fan
  exhaust fan
  range hood
  heater
  space heater
  radiator
  air conditioner
  air purifier
  humidifier
  dehumidifier
  diffuser
  printer
  laser printer
  copier
  photocopier
  3d printer
  robot vacuum
  pump
  fountain
screen: |
  tv
  television
  monitor
  screen
  computer
  laptop
  desktop computer
  computer tower
  projector
  display
  game console
  radio
  stereo
  speaker
  sound system
  record player
  router
  server
  baby monitor
light: |
  lamp
  light
  lights
  floor lamp
  desk lamp
  table lamp
  bedside lamp
  reading light
  ceiling light
  ceiling lamp
  wall lamp
  pendant light
  chandelier
  night light
  spotlight
  lantern
  sconce
  fairy lights
burner: |
  stove
  hob
  cooktop
  gas stove
  burner
  cooker
  gas ring
  hot plate
  stovetop
gadget: |
  phone
  mobile phone
  tablet
  laptop
  camera
  power bank
  smartwatch
  headphones
  controller
  e-reader
  drill
  cordless vacuum
  flashlight
  shaver
  scooter
  drone
  battery
  walkie-talkie
dish: |
  pot
  pan
  frying pan
  saucepan
  wok
  bowl
  plate
  plates
  cup
  mug
  glass
  jug
  teapot
  bottle
  jar
  vase
  baking tray
  cutting board
  colander
  thermos
  blender
  lunch box
small: |
  book
  books
  notebook
  binder
  folder
  magazine
  stack of papers
  keyboard
  mouse
  telephone
  remote
  remote control
  stapler
  pen holder
  tissue box
  alarm clock
  candle
  figurine
  statue
  trophy
  globe
  ornament
  toy
  ball
  guitar
  umbrella
  hat
  shoes
  boots
  slippers
  handbag
  keys
  wallet
  scale
  hair dryer
  toilet paper
  paper towel roll
  soap dish
  shampoo bottle
  water bottle
  dumbbell
  broom
  dustpan
  bucket
  watering can
  first aid kit
  knife block
  bread box
  fruit bowl
  helmet
  package
  vacuum cleaner
plant: |
  plant
  plants
  potted plant
  houseplant
  fern
  cactus
  orchid
  palm
  flowers
  herbs
  bonsai
  planter
  flowerpot
thing: |
  $surface
  $surface
  $storage
  $storage
  $seat
  $seat
  $fabric
  $fixture
  $fixture
  $basin
  $appliance
  $appliance
  $screen
  $light
  $small
  $dish
  $plant
  {$gadget|$burner}
hard: |
  $surface
  $surface
  $storage
  $storage
  $fixture
  $fixture
  $basin
  $appliance
  $appliance
  $screen
  $light
  $seat
  {$burner|$dish|$small|$gadget}
soft: |
  $seat
  $fabric
stocked: |
  $storage
  $storage
  $surface
device: |
  $appliance
  $appliance
  $appliance
  $screen
  $light
portable: |
  $small
  $small
  $dish
  $fabric
  $gadget
anchor: |
  $surface
  $storage
  $seat
  $fixture
  $appliance
  $basin
  $screen
  $light
  $plant
  {window|door|wall|bed|table|desk|sofa}
  $common
  $common
  $common
room: |
  kitchen
  bathroom
  bedroom
  living room
  office
  hallway
  dining room
  garage
  study
  laundry room
  guest room
  lounge
  nursery
  basement
  hall
  meeting room
  utility room
  master bedroom
colour: |
  black
  white
  grey
  gray
  brown
  beige
  red
  blue
  green
  yellow
  orange
  pink
  purple
  tan
  cream
  silver
  gold
  navy
  teal
  maroon
  off-white
  ivory
  turquoise
  charcoal
  dark
  light
  colorful
  multicolored
  clear
  bronze
hue: |
  $colour
  $colour
  $colour
  {dark|light|pale|bright} {brown|blue|grey|green|red}
  {black|blue|red|brown|grey} and {white|gold|silver|yellow}
  $colour-colored
material: |
  wooden
  wood
  metal
  plastic
  glass
  leather
  fabric
  steel
  stainless steel
  ceramic
  marble
  oak
  pine
  wicker
  chrome
  porcelain
  velvet
  cotton
  bamboo
  brass
  laminate
  granite
  upholstered
  mesh
size: |
  small
  large
  big
  little
  tall
  short
  long
  low
  wide
  narrow
  tiny
  huge
  medium-sized
  compact
  slim
  heavy
shape: |
  round
  square
  rectangular
  oval
  circular
  l-shaped
  curved
  flat
  cylindrical
  boxy
  two-door
  3-drawer
  four-legged
style: |
  old
  new
  modern
  sleek
  antique
  dusty
  dirty
  shiny
  plain
  striped
  patterned
  padded
  sturdy
  elegant
  worn
  smooth
  soft
  open
  empty
  cluttered
  built-in
  wall-mounted
  minimalist
  rustic
  spare
looks: |
  $hue
  $hue
  $hue
  $material
  $size
  $shape
  $style
  $size $hue
  $hue $material
  $size $shape
  $size, $hue
  $style, $hue
  $shape, $hue $material
  $size, $style, $hue
  $style, $shape, and $hue
  $size and $style
trim: |
  with a {glossy|matte|smooth|polished|textured|$colour|wood-grain|metallic} finish
  with {$colour|metal|thin|wooden} {legs|handles|trim|edges|stripes}
  with a {$colour|glass|wooden|padded} {top|frame|front|cover|base}
  with {wheels|armrests|no arms|two doors|3 drawers|a floral pattern}
  with a {modern|simple|classic} design{| and a smooth surface}
  made of {wood|metal|glass|plastic}
part: |
  surface
  surface
  top
  front
  sides
  outside
  exterior
  edges
  base
  back
  frame
veg: |
  onions
  carrots
  potatoes
  peppers
  mushrooms
  tomatoes
  leeks
  zucchini
  green beans
  shallots
  beets
  parsnips
  vegetables
  broccoli
  cabbage
  squash
  celery
  asparagus
meat: |
  chicken
  beef
  pork
  lamb
  salmon
  turkey
  fish
  tofu
  steak
  chicken thighs
  shrimp
  pork chops
  duck
dry: |
  flour
  sugar
  brown sugar
  oats
  cocoa
  cornstarch
  breadcrumbs
  ground almonds
  baking powder
liquid: |
  water
  milk
  stock
  broth
  cream
  white wine
  coconut milk
  orange juice
  buttermilk
spice: |
  salt
  pepper
  cumin
  paprika
  cinnamon
  thyme
  oregano
  nutmeg
  chili flakes
  ginger
meal: |
  soup
  sauce
  stew
  curry
  chili
  gravy
  lentils
  mixture
  porridge
  ragu
bake: |
  cake
  bread
  cookies
  muffins
  pie
  lasagna
  casserole
  brownies
  scones
  tart
  quiche
  loaf
amount: |
  {2|3|1 1/2|two} cups {of|}
  {1|1/2|3/4|half a} cup {of|}
  {100|250|500}{g| g| grams of}
  {2|3|4} {tbsp|tablespoons|tsp|oz}
  a {handful|little bit} of
heat: |
  {160|180|200|220}{ degrees|°c|c| c| degrees celsius|}
  {325|350|375|400|425}{ degrees|°f|f| degrees f|}
  350 degrees f (175 degrees c)
  gas mark {4|6}
  200c/400f
common: |
  {table|desk|chair|door|window|cabinet|shelf|bed|couch|chair|table}
  {table|desk|chair|door|window|cabinet|shelf|bed|couch|sofa|trash can|pillow|monitor|lamp|box}
  {bookshelf|dresser|nightstand|sink|toilet|picture|curtain|towel|stool|ottoman|whiteboard|radiator|backpack|mirror|counter|bench|refrigerator|armchair|office chair|kitchen cabinet}
rare_noun: |
  {credenza|armoire|pouffe|hassock|divan|lectern|easel|plinth|trivet|samovar|tallboy|settee|bidet|valance|sconce|hutch|futon|gurney|trestle|carafe|urn|loom|abacus|terrarium|metronome|zither|pegboard|bassinet|chaise|etagere|kiln|plotter|tuba|mannequin|dartboard|foosball table|coat tree|shoe caddy|soap thingy|paper cutter}
rare_looks: |
  {mauve|taupe|ochre|teal|rickety|lacquered|tufted|wicker|mottled|chipped|squat|boxy|bulky|slatted|ribbed|gaudy|dingy|skinny|lopsided|upholstered|foldable|two-tone|off-white|see-through|funny looking|beat up|reddish|oblong|rattan|art deco}
coined: |
  {b|bl|br|d|dr|f|fl|g|gr|k|kl|m|n|p|pl|qu|r|sk|sn|sp|t|tr|v|w|z}{a|e|i|o|u|oo|ai}{b|ck|d|f|g|l|m|mp|n|nd|p|r|sh|t|x|zz}{||et|le|er|on|ock|ip|a|um|ette}
furniture: |
  {$surface|$storage|$seat|$common}
machine: |
  dishwasher
  washing machine
  washer
  dryer
  tumble dryer
  microwave
  rice cooker
  bread maker
  coffee machine
  robot vacuum
  steriliser
  3d printer
  ice maker
blower: |
  fan
  air purifier
  humidifier
  dehumidifier
  air conditioner
  extractor
  pump
  diffuser
heater: |
  heater
  space heater
  oven
  toaster oven
  grill
  electric fire
  patio heater
  fan heater
  stove
  hob
  radiator
  sauna
  kiln
belonging: |
  {book|phone|bottle|box|can|mug|glass|newspaper|magazine|pillow|towel|jacket|wallet|remote control|laptop|tablet|bag|pen|soap|knife|spoon|tray}
  {apple|banana|orange|sandwich|milk|coke|beer|wine|water|juice|bread|cheese|cereal|pasta|mayo|ketchup|coffee|tea|fruit|chocolate|yogurt|salad|crisps}
  {glasses|keys|pills|slippers|trousers|socks|shoes|cigarettes|tissues|batteries|papers|scissors|headphones|napkins|cans|bottles|cards|gloves}
  {bottle of water|cup of tea|glass of milk|box of tissues|pack of cards|can of soda|bag of rice|jar of jam|roll of tape|pair of socks|bunch of keys}
  {mobile phone|cell phone|tooth brush|paper towels|kitchen roll|coffee cup|tea towel|light bulb|tv guide|dog food|hand cream|shopping list|tape measure}
