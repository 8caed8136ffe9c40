# Model-labelled wordings of goals for boxes. ../orders.yaml explains the words in capitals.
said_height: |
  max LIMIT high
  LIMIT tiers tops
  no PASTTH layer
  stack limit LIMIT
  LIMIT per pile, no more
  never PAST high
  height cap: LIMIT cartons
  up to LIMIT layers only
  no stack may be higher than LIMIT boxes
  {don't|do not|never} {stack|pile} {more than|above|beyond|over} LIMIT high
  a bottom box with at most BELOW on top is as tall as it gets
  PAST boxes on top of each other is too many
  once a pile reaches LIMIT, leave it alone
  stacking is fine as long as it stays within LIMIT levels
  anything taller than LIMIT cartons will topple, so don't build it
  every column must have fewer than PAST boxes in it
  add to a stack only if it has fewer than LIMIT boxes
  the PASTTH tier is off limits
  i don't want to see a tower of PAST anywhere
  LIMIT high is ok, PAST high is not
  no carton should have more than BELOW above it
  each spot takes LIMIT boxes at the most
  keep the piles to LIMIT or lower
  you can stack, just not past LIMIT
  safety says LIMIT layers is the ceiling
  if a box would be the PASTTH in its stack, it has to go somewhere else
  the tallest pile must not exceed LIMIT cartons
  stacks of PAST or more are forbidden
  treat a stack of LIMIT as full
  nothing goes on top of a pile that is already LIMIT high
  the cardboard can only bear BELOW more on top, so don't go over that
  please stay under PAST tiers
  could you cap the stacks at LIMIT
  maximum permitted stacking height is LIMIT packages
  stack height less than or equal to LIMIT
  LIMIT is the most you may pile up in one place
  no stacking above level LIMIT
  never start a PASTTH layer, even when no empty spot is left
  a stack doesn't have to reach LIMIT, but it mustn't go over
  the base carton plus BELOW, and nothing beyond that
  do not put a PASTTH box on any stack
  these crates are rated for LIMIT high and no higher
  go as high as LIMIT if you like, but that's the limit
  no single stack gets more than LIMIT items
  there should never be PAST cases in one column
  hold every pile at or below LIMIT boxes
  unless a stack is under LIMIT high, don't add to it
  counting the bottom one, LIMIT boxes a stack is the maximum
  restrict vertical stacking to LIMIT parcels
  we got written up for going PAST high. stick to LIMIT or less
  it's LIMIT layers max in this warehouse
  one on top of another is allowed, up to a total of LIMIT
  a pile is too tall as soon as it has PAST boxes
  stop short of a PASTTH layer of boxes
  no position may hold over LIMIT cartons
  the top box may be no higher than tier LIMIT
  avoid piling PAST boxes on one another
  whatever happens, LIMIT high at most
  the label says do not stack over LIMIT
  set the tier limit to LIMIT
  low piles please, LIMIT boxes or fewer
  for sprinkler clearance we can't exceed LIMIT layers
  higher than LIMIT is a no-go
  any height from one to LIMIT is acceptable, nothing taller
  don't let the columns grow past LIMIT
  when you count LIMIT in a stack, that one takes no more
  not more than LIMIT to a stack
  make sure no pile ever gets a PASTTH carton
  stacks shall be limited to LIMIT boxes each
  a box may carry BELOW more at the very most
  layer LIMIT is the last one allowed
  LIMIT-high stacking is the most our insurance permits
  mind the height, LIMIT boxes maximum
  it's only safe to stack up to LIMIT
  under no circumstances build PAST layers
  put the boxes away, {at most|no more than|a maximum of} LIMIT high
  stow the cartons without ever making a PASTTH layer
  load the shelves and pallets, keeping each stack to LIMIT boxes or fewer
  clear the floor but don't pile anything higher than LIMIT
  put-away with a stack limit of LIMIT
  store everything, LIMIT tiers max
  get the stock onto the pallets and racking. nothing over LIMIT high
  with LIMIT as the maximum stack height, put all the boxes away
  tidy up these boxes so that none has more than BELOW on top of it
  can you put the delivery away and keep the piles under PAST
  pack it all away, and remember that PAST high is too high
  please store the parcels in stacks no taller than LIMIT
  i need the floor cleared, with no column exceeding LIMIT cartons
  move the loose boxes into storage, stopping short of a PASTTH tier
  when everything is put away, the highest stack should be LIMIT or less
  the bottom ones crush easily, so stow the cases LIMIT high at most
  put away the goods. a stack of LIMIT takes nothing further
  stack the boxes on the shelves and pallets, but never PAST to a pile
  sort out this mess, up to LIMIT boxes per spot
  never going above LIMIT layers, load up the units
  pick up all the cartons and store them, capped at LIMIT a stack
  while you put the stock away, don't add to any pile that already has LIMIT
  all boxes into storage, height limit LIMIT
  stow the lot, one at the bottom and no more than BELOW over it
  would you mind putting these away in piles of at most LIMIT
  the freight needs storing and it can't go more than LIMIT boxes high
  fill the pallets and shelves but keep every pile from reaching a PASTTH layer
  put everything away. you may stack, though only to LIMIT
  no towers of PAST when you clear up the boxes
  store the inbound cartons subject to a LIMIT-tier maximum
  get these off the floor, and if a pile would hit PAST, use another spot
  LIMIT high tops when you stow the packages
  your job is to put the boxes away without exceeding LIMIT per column
  finish the put-away with no stack over LIMIT
  let's get the crates stored, no higher than LIMIT please
  place every box on a shelf or pallet such that stacks stay below PAST
  unload the floor stock into storage, LIMIT layers being the upper bound
  time to tidy the cartons away. stacking is ok until a pile has LIMIT, never beyond
  put the shipment away and don't let me find anything stacked PAST high
  we can't reach above LIMIT boxes, so keep to that height when storing them
  stash the boxes wherever, provided no pile tops LIMIT
  clear the bay, maximum LIMIT cartons on top of each other
  as you load the racks and pallets, a PASTTH box on a stack is not allowed
  boxes away please, and nothing stacked beyond LIMIT
  store the stock so that each base carton supports BELOW at most
  put these in storage, limiting the number of layers to LIMIT
  go and stow the boxes. the rule is fewer than PAST per stack
  complete the loading, but no stack is to pass LIMIT boxes
  everything has to come off the floor, in piles of LIMIT or under
  i'd like the cases put away no more than LIMIT tall
  rack and palletise the goods, observing the LIMIT-high restriction
  find a place for each carton, never on a stack that has reached LIMIT
  keep it to LIMIT levels or less as you put things away
  stow all parcels. LIMIT in a pile is fine, one more isn't
  shift the boxes onto the units and cut off every stack at a maximum of LIMIT
  put the load away, with tier LIMIT as the highest you use
  tall piles fall over, so store these LIMIT high at the outside
  do the put-away, only stacking on piles shorter than LIMIT
  the boxes go on the pallets and shelves, never more than LIMIT in a vertical stack
  clean up the floor and stay within LIMIT boxes of height
  arrange the stock in storage so there is no PASTTH layer anywhere
  even if you run out of empty spots, don't go over LIMIT high putting these away
  store the cartons, no single pile above LIMIT
  get it all stowed. ceiling is LIMIT boxes a column
  put the boxes up, but draw the line at LIMIT layers
  handle today's put-away, bearing in mind that stacks of PAST are banned
  load everything, allowing each position LIMIT cases and no more
  without stacking PAST or higher, clear all the boxes off the floor
  hey robot, stow these and don't go any higher than LIMIT
  the goal is every box stored and no pile of more than LIMIT
  bring the packages to the shelving and pallets, stacked to a height not greater than LIMIT
  put stock away, max tiers LIMIT
  before adding a box to a pile, check it won't exceed LIMIT. now put them all away
  stack away the cartons, just never let a pile get to PAST
  take the boxes to storage and respect the limit of LIMIT per stack
said_height_1: |
  no stacking
  single layer only
  never stack
  one high, always
  stacking {forbidden|prohibited|not allowed|is banned}
  no piles whatsoever
  max stack height one
  nothing goes on top of anything else
  {don't|do not|never} put one {box|carton} on another
  every box needs a spot of its own, no exceptions
  no second {layer|tier}, ever
  even if no empty spot is left, do not stack
  these cartons are non-stackable
  the tops of the boxes must stay clear
  side by side only, never on top of each other
  two high is already too high
  a spot holds one box and that's it
  they crush under any weight, so none may carry another
  stacking isn't an option, not even as a last resort
  keep it all flat, in one layer
  i don't want to see a single stack
  if a spot has a box in it, it's full for good
  use empty spots and nothing but empty spots
  no doubling up at any point
  each carton has to rest directly on the pallet or shelf surface
  do not double stack
  don't even start a stack
  the first layer is the only layer
  better to leave a box out than to stack it
  zero boxes on top of other boxes
  we never pile things up here, however full it gets
  it says do not top load on every case, so obey that
  please leave everything unstacked
  one tier is the limit
  no box may sit under another one
  when the free spots run out, stop instead of stacking
  you're not permitted to build piles
  at most one carton per position
  a box is never a base for another box
  stacking is off, now and later
  can you avoid stacking altogether
  anything above one box high is unsafe
  disable stacking
  neither start a pile nor add to one
  there's glass inside. nothing on top, please
  put the boxes away without stacking {them|any|at all}
  stow the cartons in a single layer
  load the shelves and pallets just one box high
  clear the floor, and no piling
  store everything unstacked
  put-away, strictly one tier
  get the stock onto the racking and pallets. nothing may be stacked
  without ever setting one on another, put all the cases away
  tidy the boxes away so that each has nothing above it
  could you store these with only one box to a spot
  the goods are fragile, so put them away with none on top of another
  once it's all stowed there should be no stacks anywhere
  pack the parcels away, and don't stack even when space runs out
  lay the boxes out on the pallets and shelves, never two high
  all cartons into storage, no second layer
  i need this delivery put away flat, with no piles
  move the crates to the units, next to each other but never on each other
  put these away. stacking is out of the question
  no double stacking when you clear the bay
  store the freight and treat it as unstackable
  pick up the boxes and give each its own place, never sharing
  finish the put-away without making a single stack
  one layer and no more as you load up
  stow the lot, keeping every lid uncovered
  get these off the floor, but under no circumstances pile them
  place each package straight on a shelf or pallet, never on another package
  boxes away please, height limit one
  fill the empty spots with the cartons and never go on top, full or not
  while storing the stock, refrain from stacking entirely
  the shipment needs putting away and it can't be stacked
  let's clear up the boxes, one high throughout
  put everything in storage. a box on a box is always a mistake
  sort the floor out, with stacking ruled out completely
  load the units so no carton bears any weight
  complete the loading with no stacks, not even short ones
  stash the boxes anywhere except on top of other boxes
  your task is to store the cases without building upwards at all
  put the goods away, and if only occupied spots remain, still don't stack
  since the packaging is weak, stow it all no more than one high
  go ahead and put the cartons up. no tiering of any kind
  i'd like the boxes stored singly rather than in piles, without exception
  do the put-away in no-stack mode
  take the stock to the shelves and pallets, one layer maximum
  every box gets put away and none gets stacked
  clear away the parcels, remembering that we don't stack these, ever
said_stacking_last: |
  stack last
  empty spots first
  stacking as a last resort
  spread out before stacking
  flat first, then up
  only stack when out of room
  free positions before piles
  stack only {when|if|once|after} no {empty|free|open} {spot|place|slot} is left
  {use|fill|take} all the {empty|vacant|free} {spots|spaces|positions} before you {stack|pile anything}
  no stacking until every spot is taken
  don't put one box on another unless there's nowhere else for it
  as long as there's a gap somewhere, use it instead of stacking
  a second layer may begin only after the first is full everywhere
  you can stack, but not before the open places are gone
  prefer a bare spot to the top of a box
  going on top of another carton is the second choice, after an empty place
  if a slot is free, the box goes there. otherwise stack it
  there should be no stack while a spot stands empty
  piling up is for when the space has run out
  every position gets one box before any gets two
  hold off on stacking for as long as you can
  exhaust the vacant locations, then start doubling up
  go wide before you go high
  single layer until it's all full, then you may stack
  never stack while there is still a free spot
  stacking is allowed, just leave it till the very end
  don't start a stack before you've used up the empty places
  finish the bottom layer everywhere before starting any stack
  complete the first tier on all units before anything goes on top
  i'd rather you took an open slot than built a pile
  stacks are harder to pick from, so make them only when you have to
  one box per spot for as long as the spots last, and stack after that
  unoccupied positions take priority over occupied ones
  wait until there's no bare surface left to begin piling
  only when everything is covered can a box sit on a box
  side by side first, on top of each other later
  stack if you must, but only if you must
  avoid stacking where an empty space would do
  before stacking a carton, make sure there's no vacant place for it
  an empty spot always beats a stack
  resort to piles once the free room is used up and no sooner
  it's fine to double up after the last open slot has gone
  why stack when there's a free spot? save it for when there isn't
  the overflow can be stacked once each place has a box
  build upwards only when you can't spread out any further
  stacking comes after filling the gaps
  keep it one high until you're forced to go higher
  nothing on top of anything until all the places are occupied
  could you delay stacking until the empty positions are filled
  fall back to stacking if no unused slot exists
  i don't mind stacks, provided no spot was left empty
  cover all the available surface first and pile afterwards
  stacking shall commence only upon exhaustion of vacant positions
  don't add to a stack when you could take an empty spot
  the tops of boxes are the last place to use
  run out of free spots, then stack, in that order
  no second tier while the first still has holes in it
  a pile next to an unused space is wrong. use the space first
  start a new spot rather than stack, whenever there is one
  try for an open place every time and stack only failing that
  out of empty slots? only then may you stack
  to spare the bottom cartons, put off piling until there's no alternative
  stack only if necessary
  lowest priority goes to placing on another box
  we don't stack here unless we're out of spaces
  leave no spot empty before you go up a level
  the condition for stacking is that zero free positions remain
  boxes get their own spot while supplies of spots last, then they share
  not one carton on another until the base layer is complete throughout
  first the vacant places, and the stacks only after those
  stacking isn't banned, it just has to wait until all spots are used
  while open slots remain, stay at one layer
  do your stacking at the end, when nothing is free any more
  pile them only for lack of space
  favour unused locations over topping up piles
  it's too early to stack if you can still see a free place
  use up the footprint before using the height
  when choosing between an empty spot and a stack, pick the empty spot
  let the bottom level fill right up before a second one appears
  double stacking is permitted solely when all slots are occupied
  no piles, except when there's no other room
  begin stacks only once there are no gaps to fill
  fill every hole, and only then think about stacking
  stacking is plan b, empty spaces are plan a
  rather than finishing a stack, go to a free spot as long as one exists
  put the boxes away, stacking only when no empty spot is left
  stow the cartons in the free places first and on top of each other after that
  load the shelves and pallets one layer deep all over before you stack
  clear the floor, with stacking as the last resort
  put-away, empty slots first
  store everything, but don't pile until you run out of spaces
  get the stock onto the racking and pallets. stack only if there's no room otherwise
  using every open position before any stacking, put the cases away
  tidy up the boxes and leave the stacking for last
  can you put these away without stacking until the spots are all taken
  pack the parcels away, spreading them out before building up
  please store the delivery so that nothing is stacked while a place is still free
  i need the bay cleared. vacant spots first, piles second
  move the loose boxes into storage and double up only when forced to
  when it's all put away, there should be stacks only if every spot is in use
  they dent easily, so stow the cartons flat for as long as there's room, then stack
  put away the goods. a box goes on a box only if nothing else is open
  sort out these crates, giving each its own spot until there are none left, then pile the rest
  all boxes into storage, gaps before stacks
  pick up the cartons and fill the bare spaces ahead of any piling
  while you put the stock away, never choose a stack over an empty place
  stow the lot side by side, and when that's no longer possible, on top
  would you put the shipment away and hold back on stacking till the free slots are gone
  the freight needs storing, with no second layer until the first is complete everywhere
  fill the pallets and shelves across first and upwards afterwards
  put everything away. you may stack, though only after the last empty spot is used
  no piling before the spaces run out when you clear up these boxes
  store the inbound cartons, prioritising vacant locations over stacking
  get these off the floor, and if there's an open spot, take it instead of stacking
  empty places come before stacks when you stow the packages
  your job is to put the boxes away, resorting to stacks only when out of positions
  finish the put-away, but don't begin a stack while any slot is unused
  let's get the crates stored, one to a spot at first and stacked only once that's exhausted
  place every box on a shelf or pallet, on another box only as a fallback
  time to tidy the cartons away. stacking can wait until everything else is full
  put the load away and don't let me catch you stacking with free spots around
  pickers hate digging, so store the stock unstacked unless space runs out
  stash the boxes in whatever is empty, and pile up only what doesn't fit
  as you load the racks and pallets, postpone stacking as long as possible
  boxes away please, and only stack if you really have to
  store the stock so each position has one carton before any has a second
  go and stow the boxes. the rule is no stacking until there's no choice
  complete the loading by using all open spaces and only then adding layers
  everything has to come off the floor, into unused spots while there are any, then onto other boxes
  i'd like the cases put away with the whole bottom layer filled before the next is begun
  rack and palletise the goods, going vertical only after the free positions are gone
  find an empty place for each carton, and stack it only if you can't
  keep to one layer while you still can as you put things away, then go up
  stow all parcels. piles are ok, but not while there's an unfilled slot
  shift the boxes onto the units, occupying every spot prior to stacking
  do the put-away with stacking deferred until no vacancy remains
  the boxes go on the pallets and shelves, and on each other only when those are covered
  clean up the floor, spread first and stack later
  arrange the stock in storage, saving the tops of boxes for when the gaps are filled
  only after the empty spots are used up should you stack, now put these away
  get it all stowed. bare spots have priority over piles
  put the boxes up, and unless every place is occupied, don't stack
  handle today's put-away, bearing in mind that we stack only on overflow
  load everything, starting with the open slots and ending with stacking
  without stacking any sooner than you need to, clear the boxes off the floor
  hey robot, stow these and use the free spaces up before piling
  the goal is every box stored, with none stacked while an empty spot exists
  bring the packages to the shelving and pallets, first tier everywhere before any second tier
  put stock away, stack only when full
  check for a vacant spot before stacking anything, and use it. store all the cartons that way
  take the boxes to storage, where you may pile them once nothing is vacant
  clear the dock. until the last gap is filled, nothing gets stacked
  store these cases, and switch to stacking only when you can't find an open position
  please stow the goods, preferring fresh spots to existing piles
  lay the boxes out over all the shelves and pallets, then stack whatever is left over
  put them all away, but an occupied spot is only for when the unoccupied ones are finished
  stacking should be the final step of this put-away, after all the free places are filled
  get the delivery stored. if there's space beside, don't go on top yet
  unload onto the units and don't double up before you have to
  i want the cartons put away with every slot used once before any is used twice
  start storing the boxes. no stacks for now, only when the spots run out
  pack away the stock, opening new spots for as long as possible before stacking
  tidy the floor, and treat piling as something you do when all else is full
  stow the crates with empty positions as first choice and stacks as second
  put the parcels where nothing is standing yet, and on top of others only after that
  move everything into storage, keeping stacking in reserve for when space is gone
  before any box goes on another, all spots must be filled. put them away like that
  load up the storage, breadth first and height last
  store the boxes, and don't build on a stack until there's no empty place to start in
  clear these cartons away, stacking them if and only if no free spot remains
said_stacking_finish: |
  finish each stack first
  one stack at a time
  complete piles before new ones
  top up existing stacks first
  up first, then across
  stack by stack
  fill columns one by one
  {finish|complete} a {begun|started} {stack|pile} before {starting|beginning|opening} another
  don't start a new stack until the current one is full
  keep adding to the same pile until it can't take any more
  a fresh spot is only for when no stack has room left
  if there's an unfinished stack, the next box goes on it
  never have two half-built piles at once
  build each column to full height, then move on
  go high before you go wide
  prefer the top of a started stack to an empty spot
  empty spots come last, after the begun stacks are complete
  no new pile while an old one is still short
  once you've begun a stack, see it through
  only open another position after the last one is stacked to the top
  there should be at most one incomplete stack at any time
  stay with a tower until it's done
  use an empty spot only if you can't stack
  as long as a pile can grow, don't begin the next
  max out one stack, then the next, and so on
  partial stacks take priority over vacant slots
  i'd rather you topped off a pile than took a new place
  don't leave a stack half done to start somewhere else
  unless every started pile is full, leave the free spots alone
  the next stack has to wait for this one to be finished
  starting a new column is the last resort
  stack first, spread out later
  to save spots, pile each one right up before using another
  work vertically, completing one column before its neighbour
  a second stack may begin only after the first is complete
  could you round off the open pile before you begin a fresh one
  always continue the stack in progress
  carry on upwards until the stack is full, and only then step sideways
  not one new stack before the previous has all its boxes
  whatever pile you start, fill it before you touch another spot
  each stack shall be completed prior to commencing the next
  when choosing between an empty spot and an unfinished stack, pick the stack
  no hopping between piles. get one to full height first
  an incomplete column always gets the next carton
  exhaust the height of a position before occupying another
  on top while it fits, beside only when it doesn't
  we finish our stacks here before we make more
  it's too early for a new pile if the last one still has room
  full stack, then new stack, in that order
  fill a spot all the way up before moving to the next spot
  only the last pile is allowed to be unfinished
  hold off on empty places until the existing piles are topped out
  don't lay out the bottom layer first, build each stack to the top in turn
  stacks get done one after the other, never in parallel
  before taking a free slot, make sure no started stack could hold the box
  lots of short piles waste room, so complete one before the next
  add to what's already standing before you break new ground
  a begun stack beats a bare spot every time
  is the stack full? only then start another
  keep stacking in the same place till it's maxed out
  never use an empty spot while a stack is waiting to be completed
  the condition for opening a new stack is that all earlier ones are full
  close out the open column first
  wait with the next pile until this one has reached the top
  new positions are second choice, after filling up the stacks you have
  first bring the low pile up to full height, then you may start a fresh one
  don't spread out until you can't go any higher
  stick to one pile until there's no room on it
  you can begin another stack, but not before finishing the one you're on
  use up the height before using more footprint
  column after column, each one filled completely
  leave no stack unfinished when you move along
  if a carton can go on a started pile, that's where it belongs
  any part-built stack must be made whole ahead of a new one
  get the tower finished, then lay the base of the next
  avoid opening fresh slots while there's space on top of a pile
  please don't abandon a stack midway
  a new bottom box only goes down when the previous stack is complete
  stack whenever you can, and take an empty place only when you can't
  move on from a pile only when it's full
  favour growing the current stack over starting one
  one pile from bottom to top, then the following one
  vacant spots stay vacant until the stack under way is done
  topping up comes before starting afresh
  fall back to a free position only if all the stacks are at full height
  put the boxes away, finishing each stack before starting the next
  stow the cartons one complete pile at a time
  load the shelves and pallets column by column
  clear the floor, and don't begin a new stack while one is unfinished
  put-away, started stacks first
  store everything, topping up existing piles before using empty spots
  get the stock onto the racking and pallets. each stack goes to full height before the next begins
  completing every pile you start before moving on, put the cases away
  tidy up the boxes and stay on one stack until it's full
  can you put these away without opening a new spot until the last is stacked full
  pack the parcels away, building up before spreading out
  please store the delivery so that there's never more than one partial stack
  i need the bay cleared. unfinished piles first, vacant spots second
  move the loose boxes into storage and take a fresh place only when the stack is maxed
  all through the put-away, every stack but the newest should be full
  we need the free spots later, so stow the cartons by filling each pile before the next
  put away the goods. a box goes in an empty slot only if no stack can take it
  sort out these crates, piling on the same spot until it's full and then picking another
  all boxes into storage, stacks before gaps
  pick up the cartons and complete one tower after another
  while you put the stock away, never choose an empty place over a half-built stack
  stow the lot on top of each other, and when a pile is full, start the next
  would you put the shipment away and get each column done before you begin another
  the freight needs storing, with no second stack until the first is complete
  fill the pallets and shelves upwards first and across afterwards
  put everything away. you may start a new pile, though only after the old one is finished
  no fresh stacks before the open one is full when you clear up these boxes
  store the inbound cartons, prioritising incomplete stacks over vacant locations
  get these off the floor, and if a pile has room on top, use that instead of a new spot
  begun stacks come before empty places when you stow the packages
  your job is to put the boxes away, bringing each stack to its maximum before the next
  do the put-away, but don't walk away from a pile that isn't complete
  let's get the crates stored, a whole stack at a time
  place every box on the shelves and pallets, continuing the current pile whenever it has room
  time to tidy the cartons away. empty spots can wait until the stack is finished
  put the load away and don't let me catch you with several piles on the go
  half stacks annoy the pickers, so fill each one before moving on as you store the stock
  stash the boxes on the started piles, and open a new one only for what doesn't fit
  as you load the racks and pallets, top off a stack before laying another base
  boxes away please, and finish the pile you're on first
  store the stock so each position is stacked full before the next gets its first carton
  go and stow the boxes. the rule is no new stack until the last one is done
  complete the loading by filling one column to the top and only then beginning another
  everything has to come off the floor, onto unfinished stacks while there are any
  i'd like the cases put away with each pile built right up before the next is begun
  rack and palletise the goods, going sideways only after the stack has topped out
  find an unfinished stack for each carton, and use an empty place only if there's none
  keep to one pile for as long as it takes boxes while you put things away
  stow all parcels. new stacks are ok, but not while there's an incomplete one
  shift the boxes onto the units, completing stacks in sequence
  handle the put-away with new positions deferred until the open stack is full
  the boxes go on the pallets and shelves, one finished stack after another
  clean up the floor, stack up fully first and spread later
  arrange the stock in storage, saving the bare spots for when the piles are complete
  only after a stack is full should you start another, now put these away
  get it all stowed. part-filled piles have priority over bare spots
  put the boxes up, and unless the current stack is complete, don't begin a new one
  work through today's delivery, bearing in mind that we close one stack before opening the next
  load everything, always adding to the pile you last started until it is full
  without starting a stack any sooner than you need to, clear the boxes off the floor
  hey robot, stow these and max out each pile before the next
  the goal is every box stored, with no stack begun while another has room
  bring the packages to the shelving and pallets, all tiers of one stack before the base of the next
  put stock away, new stack only when full
  look for a pile that isn't full yet and use it first. store all the cartons that way
  take the boxes to storage, where a started column has to be filled before any other
  clear the dock. until the stack in hand is complete, no other spot gets used
  store these cases, and switch spots only when the pile can go no higher
  please stow the goods, preferring existing piles to fresh spots
  rather than laying the boxes out flat first, put them away by finishing stacks one by one
  put them all away, but an unoccupied spot is only for when the occupied ones are stacked full
  get the delivery stored. if there's space on top, don't go beside yet
  unload onto the units and see each stack through to the top before the next
  i want the cartons put away with only one stack under construction at a time
  start storing the boxes. once a pile is begun, it gets every box until it's full
  tidy the floor, and treat a new stack as something you do when the others are complete
  stow the crates with unfinished stacks as first choice and empty positions as second
  load up the storage, height first and breadth last
  before any box goes in a new spot, the started pile must be full. put them away like that
  don't wait for the empty spots to run out, stack each pile full as you go
  stacking is the first resort, and a free slot the last
  why start another pile when this one has room? fill it first
  pack away the stock, leaving no column short before you open the next
  move everything into storage, keeping unused positions in reserve until the begun stacks are full
  clear these cartons away, starting a pile if and only if no unfinished one remains
