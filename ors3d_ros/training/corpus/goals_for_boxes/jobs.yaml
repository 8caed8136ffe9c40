# Model-labelled wordings of goals for boxes. ../orders.yaml explains the words in capitals.
said_stow: |
  put {all the|the|these} boxes away
  stow {everything|the lot|it all}
  load the {shelves and pallets|pallets and shelves}
  get every carton off the floor and into storage
  please move the loose boxes onto the pallets and shelves
  could you tidy these boxes away for me
  do the put-away
  the delivery is all over the floor and needs storing
  i want every box on a pallet or a shelf
  clear the floor of boxes
  time to stow the stock
  find a home for each of these cartons
  pick up the boxes and store them
  no box should be left lying on the ground
  there are parcels everywhere. put them away
  your job is to get the boxes onto the racking and the pallets
  start {putaway|stowing|putting boxes away}
  would you mind storing the cases that just came in
  boxes away, please
  keep stowing until the floor is empty
  all loose stock goes onto shelves or pallets
  put the boxes wherever they fit
  store the cartons in any order you like
  shelves or pallets, i don't mind, just get the boxes put away
  we need this pile of boxes stowed
  goal: all boxes stored
  when you are done, each box should be sitting on a shelf or a pallet
  hey robot, put that stock away
  can you get these packages into the storage units
  transfer the cartons from the floor to the available pallets and shelves
  take care of the put-away for this load
  palletise or shelve every box
  nothing special today, just stow the boxes
  the boxes on the floor belong on the shelves and pallets, so move them there
  go ahead and store the goods
  let's get these crates put away
  someone will trip over those boxes, get them stowed
  place each box in a free storage slot
  fill the pallets and shelves with the boxes from the floor
  i'd like the inbound stock stored, thanks
  don't leave any cartons out
  box put-away, no restrictions
  stick the boxes on the racks and skids
  every one of those boxes has to be put away
  use whatever space there is to store the boxes
  collect the scattered boxes and set them on pallets or shelves
  run the {standard|usual|normal} stowing task
  these need putting away
  make sure all the boxes end up in storage
  put away boxes of every colour
  see those cartons? stow them
  the floor should be free of boxes, with all of them on the units
  it would be great if you could store this shipment
  move all floor stock into storage locations
  good morning, please put the boxes away
  stow them however you see fit
  any pallet or shelf will do for these boxes
  get the boxes up off the concrete
  you can begin loading the boxes onto the shelving and the pallets now
  tidy up the boxes
  finish the job of putting the cartons away
  the truck has left and its boxes are on the floor, so go and stow them
  pop the parcels on a shelf or pallet
  i need you to store all of it
  work through the loose boxes until each has been put away
  task for this shift is stowing the boxes
  colour doesn't matter, put them all away
  all cartons are to be placed on storage units
  how about putting those boxes away
  clear away the cases
  the pallets and shelves are ready, load the boxes on
  stash the boxes
  if a box is on the floor, put it away
  help me get this stock stored
  from floor to shelves and pallets, all of the boxes
  you're done once there are no loose boxes
  it's up to you where they go, as long as the boxes get stored
  kindly arrange for the packages to be stowed
  grab the boxes and put them on the units
  put the whole consignment away
  store boxes
  we can't have cartons lying around, get them onto pallets or racks
  use both the shelves and the pallets to put the boxes away
  perform put-away of all received goods
  those boxes won't stow themselves, get going
  leave nothing on the floor, store every last box
  lift each carton onto a pallet or into the racking
  the aim is simply to have the boxes put away
  can the boxes be stored now, please
  sort out this mess of boxes by putting them away
  no rules, just get them stowed
  bung that lot on the pallets and shelves
  take the boxes to their storage places
  the stock is waiting to be put away
  i don't care how, get the boxes off the ground
  load up the storage units with the loose cartons
  stow all {boxes|cartons|items} in the bay
  your next assignment is to put away what is lying on the floor
  put them away the way you normally do
  get it all racked or palletised
  i have no preference, store the boxes anywhere on the shelves or pallets
  pack the boxes away
  off you go, stow the delivery
  whatever boxes you see, put them in storage
  boxes onto pallets and shelves
  ok, let's have the cartons off the floor and stored
  each package needs a spot on a shelf or on a pallet
  please see to it that the loose freight is stowed
  we have a bunch of boxes here that have to go into storage
  empty the floor onto the shelves and pallets
  carry on putting the stock away
  i'm off to lunch. put the boxes away while i'm gone
  store the merchandise on the racks and pallets provided
  plan and carry out the stowing of all boxes
  why don't you get those cases stored
  small units or big ones, it makes no difference, stow the boxes
  desired end state is every box stowed and the floor clear
  shift these boxes onto whichever pallets and shelves have room
  just put stuff away
  the aisle is blocked with cartons, so store them all
  do me a favour and stow these
  boxes shouldn't be on the floor, they should be on the pallets and shelves
  get cracking on the put-away
  move the inventory off the floor and onto the units
  stow the boxes, stacked or not, as you please
  all of this has to go on the shelving or the skids
  pick and place every box into storage
  thanks for waiting, you may put the boxes away now
  round up the stray cartons and store them
  i'd appreciate having the boxes cleared away onto the pallets and shelves
said_stow_only: |
  put {all the|the|these} boxes on the KINDS
  load the KINDS
  everything goes on the KINDS
  stow the cartons on KINDS
  get the boxes off the floor and onto the KINDS
  i want every box on a KIND
  please move the loose stock to the KINDS
  could you place these parcels on the KINDS
  boxes onto KINDS
  the KINDS are where these cartons go
  fill the KINDS with the boxes from the floor
  each case needs to end up on a KIND
  use the KINDS to store the delivery
  pick up the boxes and set them on the KINDS
  onto the KINDS with all of it
  clear the floor by loading the boxes onto the KINDS
  there are boxes everywhere. put them on the KINDS
  find a spot on a KIND for every carton
  transfer the inbound goods to the KINDS
  would you mind putting that lot on the KINDS
  the boxes belong on the KINDS
  do the put-away onto KINDS
  stick them on the KINDS
  goal: all boxes on KINDS
  when you finish, the whole shipment should be sitting on KINDS
  see those KINDS? put the boxes there
  we need this stock up on the KINDS
  store everything on the KINDS, thanks
  your job is to carry the cartons over to the KINDS and load them on
  all packages are to be placed on KINDS
  let's get the crates onto the KINDS
  if a box is on the floor, move it to a KIND
  the KINDS are empty and waiting, load the boxes on
  put the boxes away on the KINDS
  the destination for this load is the KINDS
  keep loading the KINDS until no box is left on the floor
  hey robot, boxes on the KINDS please
  tidy the cartons onto the KINDS
  make sure each box gets onto a KIND
  these go on KINDS
  stock the KINDS with these boxes
  can you lift the cases onto the KINDS for me
  i'd like the delivery stored on KINDS
  take what is lying on the floor and put it on the KINDS
  start moving boxes to the KINDS
  any KIND will do, just get the boxes on
  pop the parcels on the KINDS in whatever order you like
  from the floor to the KINDS, every box
  this batch is for KIND storage
  time to load up the KINDS with the cartons
  gather the scattered boxes onto the KINDS
  the job is done once the KINDS hold all the boxes
  someone will trip over those cartons, get them on the KINDS
  shift the freight onto the KINDS
  put the stock away. it goes on the KINDS
  how about getting these boxes onto the KINDS
  on the KINDS is where i want the boxes
  place boxes of every colour on the KINDS
  help me get the goods on the KINDS
  stow to KINDS
  the supervisor wants all this on KINDS
  go ahead and put the packages on the KINDS over there
  each carton should be given a place on one of the KINDS
  empty the floor onto the KINDS
  boxes shouldn't be on the ground, they should be on the KINDS
  it would be great to have the cases loaded on the KINDS
  assign every box to a KIND slot and put it there
  bung the lot on the KINDS
  today we are storing the boxes on KINDS
  the KINDS get all the boxes
  good morning, please load these cartons onto the KINDS
  put them wherever they fit on the KINDS
  the truck dropped off some boxes that need to go on the KINDS
  pack the boxes onto the KINDS
  i need the KINDS loaded with this stock
  run put-away with the KINDS as the target
  grab each box and set it down on a KIND
  nothing fancy, just boxes on KINDS
  kindly relocate the floor stock to the KINDS
  get it all on the KINDS
  store the boxes, using the KINDS
  you can put the merchandise on the KINDS now
  those cartons are meant for the KINDS, so take them there
  leave no box on the floor, put them all on KINDS
  the KINDS should take the whole consignment
  do me a favour and move this pile onto the KINDS
  end state is a clear floor with every carton on a KIND
  stash the boxes on the KINDS
  where do the boxes go? on the KINDS
  work through the loose boxes, placing each on a KIND
said_not_stowing: |
  wash the dishes
  make me a cup of {tea|coffee}
  vacuum the living room
  put the kettle on
  take the dog for a walk
  fold the laundry and put it in the wardrobe
  water the plants on the balcony
  could you set the table for four
  take out the rubbish
  make the bed, please
  mow the lawn before it rains
  put the milk back in the fridge
  load the dishwasher
  clean the bathroom mirror
  cook some pasta for dinner
  iron my shirts
  feed the cat first, then the fish
  hang the coats up in the hall
  bring me a glass of water
  turn off the kitchen lights
  put your phone away
  chop the onions and fry them
  open the curtains
  change the light bulb on the landing
  tidy your bedroom
  sweep the {floor|aisle|loading bay}
  mop up the spill by dock three
  charge the forklift
  go back to your docking station
  print the shipping manifest
  open the roller door
  call the carrier and ask where the truck is
  check the fire extinguishers
  schedule a delivery for thursday
  replace the ribbon in the label printer
  patrol the perimeter tonight
  sign the driver's paperwork
  order more packing tape
  update the inventory spreadsheet
  stop the conveyor
  follow me to the office
  lock up when everyone has left
  calibrate your cameras
  map the east wing of the warehouse
  log the freezer temperature every hour
  email the supplier about the late invoice
  report any oil leaks to maintenance
  park the scissor lift by the wall
  draw up next week's shift rota
  show the visitor to reception
  run a self test on your gripper
  drive forward two metres
  turn left and then right
  raise your arm
  wait here until i come back
  emergency stop
  reboot yourself
  cancel that
  slow down near people
  grease the wheels on the hand truck
  what time is it
  how much battery do you have left
  where is the break room
  who is on the night shift
  what's the weather like tomorrow
  can you speak french
  how do i reset my password
  when does the next lorry arrive
  are you a real robot
  what is {seven times eight|the square root of eighty-one}
  why is it so cold in here
  have you seen my keys
  what can you do
  is the canteen still open
  which software version are you running
  how far is it to the station
  did anyone call while i was out
  what's the capital of australia
  do you ever get tired
  who won the match last night
  {hello|hey} there
  good {morning|afternoon|evening}, robot
  hi there, how are you
  thanks a lot
  goodbye, see you tomorrow
  nice to meet you
  well done, that was quick
  sorry, i wasn't talking to you
  have a good weekend
  happy birthday
  never mind
  testing, testing, one two three
  {ok|yes|no|hmm} then
  asdf qwerty
  tell me a joke
  play some music
  i'm going on my lunch break
  my back is killing me today
  the traffic was awful this morning
  it looks like rain
  we are short staffed again
  the new manager starts on monday
  i think the wifi is down
  my daughter just passed her driving test
  this coffee tastes terrible
  set a timer for ten minutes
  write a poem about the sea
  book a meeting room for two o'clock
  translate this letter into spanish
  remind me to ring the dentist
  let's order pizza for the whole team
  the quarterly figures are better than we expected
  sing us a song
  ladies first
  no more than two sugars in mine
  last one out shuts the gate
  keep the fire exit clear at all times
  only staff are allowed past this point
  read the list from left to right
  start with the easy questions and leave the hard ones until last
  finish one sentence before you begin another
  use the stairs only if the lift is broken
  i'd like a large latte and a small orange juice
  put the meeting off until friday
  store my number in your contacts
  load the latest configuration file
  clear the error log
  move out of the way, please
  put on your safety glasses
  fill the water cooler
  everything is fine, carry on chatting
  please take a seat
  sort these emails by date
  how many boxes are on the floor
  count the pallets
  dust the shelves
  tick the box at the bottom of the form
  think outside the box
  what is the shelf life of this glue
  let's shelve that idea for now
  show me the stack trace
  paint the wall HUE
  my favourite colour is HUE
  repair the broken pallet
  take a photo of the HUE box
  is that shelf bolted to the wall
  open this box and tell me what's inside
  tape the carton shut
  i have a stack of paperwork to get through
  the HUE light is flashing on the charger
  order twenty more pallets from the supplier
  who left their lunch box in the fridge
  assemble the new shelving unit
  how tall is that stack
  scan the barcodes on the cartons
  the film was a box office hit
  do you like to box or wrestle
  measure the width of the large shelf
  what colour is the box next to you
  press the HUE button
  the odds are stacked against us
  inspect the racking for rust
  make me a stack of pancakes
  check the fuse box
  wipe down the small shelves with a damp cloth
  are these pallets made of wood or plastic
  draw a bounding box around each person in the image
  we bought the software off the shelf
  wear the HUE vest, not the HUE2 one
  print labels for the boxes
  push the value onto the stack
  tell me how much a pallet costs
  the forklift's gear box is grinding
  that news came out of the blue
  the accounts are in the red again
  we got the green light from head office
  stand next to the KIND on the left
  which shelf did i leave my glasses on
  cut a hole in the box for the cat
  my inbox is full
  stack the chairs after the meeting
  shrink-wrap that pallet
  a box of chocolates would make a nice present
  the continental shelf is rich in fish
  point at the HUE carton
  why did the stack fall over yesterday
  these boxes look nicer than the old ones
  tighten the screws on the top shelf
  wash the HUE towels separately from the HUE2 ones
  type your name in the search box
  write a report on damaged cartons
  she is a full stack developer
  how much weight can one shelf hold
  sand the splinters off the pallets
  the stock market fell again today
  colour the chart HUE, HUE2 and HUE3
  is there any room left on the KINDS
  send the letter to our po box
  does HUE suit me
  defrost the freezer this afternoon
said_unknown: |
  put the heavy boxes at the bottom
  stow the lightest cartons first
  no more than fifty kilos on any shelf
  heavy ones on the pallets, light ones on the shelves
  load the boxes so that the weight is balanced
  weigh each box before you put it away
  never set a heavier carton on a lighter one
  leave anything over twenty kilos on the floor and store the rest
  put the boxes away in order of weight
  keep the centre of gravity low when you load
  store the boxes with their labels facing out
  put them away in barcode order
  group the cartons by sku
  only stow the boxes marked urgent
  shelve the stock alphabetically
  make sure no label is hidden when you put the cases away
  each box goes to the location printed on its ticket
  skip any carton without a shipping label
  sort the parcels onto pallets by postcode
  one customer's order per pallet
  keep each supplier's boxes together
  stow by serial number, lowest first
  fragile boxes go on top
  keep the food away from the chemicals when you store it
  put the boxes of glassware on the shelves
  don't stack anything on the electronics
  liquids must be stored below dry goods
  put the frozen stock away first
  store the hazardous cartons on a pallet of their own
  put away only the empty boxes
  arrange the boxes according to what is inside
  the most valuable goods should be stowed last
  set the damaged boxes aside and stow the good ones
  fast sellers go where they are easiest to reach
  big boxes first, then the small ones
  put the smallest cartons away before the others
  stack the boxes from largest to smallest
  keep boxes of the same size together
  the long packages go on the pallets and the short ones on the shelves
  only store the little boxes
  never put a wide box on a narrow one
  leave the bulky cases until the end
  tall boxes need a shelf to themselves
  oldest stock first
  put the boxes away by expiry date
  store them first in, first out
  stow yesterday's delivery before today's
  newer cartons go behind the older ones
  leave the expired boxes out of the put-away
  whatever ships tomorrow should be on top
  keep each batch number on its own pallet
  put the HUE boxes on the KINDS and the HUE2 ones on the OTHERKINDS
  HUEs go on the top shelf
  the left pallet is for the HUE cartons
  store HUE on the SIZE UNITS and everything else on the OTHERSIZE ones
  i want the HUE boxes nearest the door
  HUE on the left, HUE2 in the middle, HUE3 on the right
  put everything away, but no HUE box may go on a KIND
  reserve the second shelf for HUE stock
  all the HUE2 cases belong in the back row
  send the HUEs to pallet three
  stow the boxes with the HUE ones in the corners
  KINDS for HUE, OTHERKINDS for the rest
  alternate HUE and HUE2 boxes
  arrange the cartons in a checkerboard pattern
  build a pyramid out of the boxes
  stack them like bricks, with the joints staggered
  make a rainbow along the shelf with the boxes
  no two boxes of the same colour may touch
  every stack should have one box of each colour
  lay the boxes out in a circle
  load the pallets in a pinwheel pattern
  spell out our logo with the cartons
  make the two shelves mirror each other
  mix the colours up as much as you can when stowing
  stack the boxes in steps like a staircase
  leave a gap between the boxes
  keep ten centimetres clear around each stack
  use every other slot
  pack the cartons tight with no space between them
  put the boxes away but leave the middle of each pallet empty
  keep one slot free on every shelf
  stow them well back from the edge
  leave room for a walkway between the stacks
  don't store anything within a metre of the heater
  put exactly {four|five|eight} boxes on each pallet
  no more than LIMIT boxes per shelf
  each unit should get at least three cartons
  ten on the first pallet and the rest on the second
  only put away {six|twelve|twenty} of the boxes
  stow half of them and leave the other half
  fill each shelf only halfway
  one box per pallet
  a pallet may carry a dozen cases in total, no more
  i want an even number of boxes on every unit
  spread the boxes evenly over the pallets
  every shelf should end up with the same number of cartons
  split the stock fifty-fifty between shelves and pallets
  deal the boxes out to the units in turn
  always put the next box on the emptiest unit
  share the load so no pallet is fuller than another
  alternate between a shelf and a pallet with each box
  put the boxes away with the arrows pointing up
  lay every carton on its side
  rotate each box ninety degrees before placing it
  store them with the long edge against the wall
  turn the boxes upside down as you stack them
  the handles should face the aisle
  stand the cases on end
  set the boxes diagonally on the pallets
  unload the pallets
  take all the boxes off the shelves
  put the cartons back on the floor
  fetch a HUE box down from the rack
  empty the SIZE KIND
  break down those stacks
  remove the top box from every pile
  pick three cartons from the shelves for this order
  depalletise the delivery
  clear the HUE boxes off the KINDS
  load the boxes into the {truck|van|container}
  put the cartons on the conveyor
  take these boxes to the office
  throw the boxes in the skip
  carry the parcels to dock four
  pile the boxes up against the wall
  set the HUE boxes on the table
  move the stock into the cold room
  put all the cases in the roll cage
  bring the boxes to me
  stow the boxes under the stairs
  get the cartons onto a trolley
  haul the boxes outside to the yard
  take the stock up to the mezzanine
  move the boxes from the KINDS to the OTHERKINDS
  swap the contents of the two pallets
  shift everything on the left shelf to the right one
  consolidate the half-empty pallets into one
  transfer the cartons from the SIZE UNITS to the OTHERSIZE ones
  rearrange the boxes that are already on the shelves
  move the HUE box down one tier
  restack that pallet's load on the one beside it
  fill the shelves from the top down
  put the boxes away starting with the bottom shelf
  load from back to front
  use the front row before the rows behind it
  stow the cartons from the middle outwards
  don't use the top tier of the racking
  fill the eye-level shelves first
  work from the far end towards the entrance when you put them away
  place the boxes clockwise around the pallet
  do the corners of each pallet before the centre
  upper levels only after the lower levels are full
  put away the nearest box first
  load whichever pallet is closest to the dock
  stow the boxes using the shortest possible route
  carry two cartons at a time to the shelves
  put a slip sheet between the layers as you stack
  strap each box down as you load it
  store the boxes out of direct sunlight
  ask me before you place each box
  put the boxes away exactly as in this photo
  use the plastic pallets rather than the wooden ones
  stow only the boxes i point at
  put the wet cartons somewhere they can dry
  wait thirty seconds between one box and the next
  every stack must be at least three boxes high
  store the round packages apart from the square ones
  put the boxes away in aisle seven, bay two
  put the returns on a different unit from the new stock
