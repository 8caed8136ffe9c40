# Model-labelled wordings of goals for boxes. ../orders.yaml explains the words in capitals.
said_first_colour: |
  HUE first
  HUEs {before|ahead of} everything else
  put the boxes away, {starting|beginning} with all the HUE ones
  stow every HUE carton before you touch another colour
  clear the floor, and get the HUE stock out of the way first
  nothing else moves until the last HUE box has been put away
  only after the HUE boxes are stored may you pick up the rest
  load the shelves and pallets, HUE cartons leading and the others following
  the other colours {can|have to|will} wait until HUE is finished
  HUE has top priority in the picking order
  could you tidy these boxes up and do the HUE ones to begin with
  as long as there is a HUE box on the floor, that is the one to fetch
  store everything in two rounds: HUE in round one, whatever remains in round two
  the HUE cases are urgent, so shift them before the others
  do not lift any other colour unless the HUEs are all done
  we need the delivery put away. the HUE part of it comes first
  finish HUE, then worry about the rest
  leave everything that isn't HUE for last
  put away the stock, with the non-HUE items coming second
  your first trips should all be for HUE boxes, until there are none left
  pick order: HUE, then any
  get all this onto the pallets and racking, but deal with the HUE packages up front
  i want the HUE ones off the floor before anything else is
  kick off the put-away with the HUE cartons and see them through before switching
  the rest get their turn once HUE is done
  if you have a choice between fetching a HUE box and some other box, always fetch the HUE one
  pack it all away, but not a single other box before the HUEs
  HUE goods jump the queue
  first the HUE boxes, then the remainder, until the floor is empty
  every HUE move must precede every move of another colour
  please shelve or palletise the lot, taking care of HUE {first|at the outset}
  by the time you grab a different colour, no HUE should be lying around
  expedite the HUE parcels, the others follow afterwards
  unload the floor onto the units with HUE at the head of the sequence
  HUE is the first colour to go
  ignore the other cartons while HUE ones are still waiting
  everything needs storing, though the HUE boxes need it soonest
  work through the HUE stock before moving on
  put the HUE boxes away and after that all the other boxes
  don't leave any HUE for later, do them all right at the start
  the HUE crates are perishable, so store those first and the others after
  hold off on the other colours till you've run out of HUE
  time to clean up the bay: HUEs to start, everything else to finish
  no other box gets carried ahead of a HUE one
  stock the racks and pallets, handling the whole HUE batch earliest
  HUE now, the rest later
  would you mind collecting the HUE boxes before the other ones
  sequence the put-away so that HUE is complete before another colour begins
  step one is the HUE cartons. step two is all that's left
  move the boxes into storage and give HUE precedence over the others in the order you take them
  it's too early for any other colour while a HUE box is still loose
  stash the cartons, and be sure the HUE ones are the first to leave the floor
  on top of everything else, remember to move the HUE boxes first
  the boxes all go on shelves and pallets, with HUE getting picked up before the rest
  HUE can't wait, the other colours can
  round up all the HUE boxes and store them, then come back for the others
  front-load the HUE moves so they are all done before any others
  when no HUE remains on the ground, and not before, carry on with the other colours
  put everything away. the last HUE box has to be in before the first box of any other colour
  start on HUE and stay on HUE until it's all gone
  get the floor cleared, HUE items at the top of your to-do list
  anything that is not HUE is to be handled afterwards
  can you stow this shipment so the HUE cartons are dealt with prior to the others
  schedule all HUE picks at the beginning
  before you do anything else, put away the HUE boxes, and then the remaining ones
  skip past the other colours until you have brought in every HUE
  today's job is storing these cases, and the HUE ones are up first
  never fetch a box of another colour with HUE ones still outstanding
  lead off with the HUEs
  transfer the goods to the storage units, exhausting HUE before taking anything else
  the supervisor wants HUE done first
  box put-away, HUE in the first wave
  whatever is easiest to reach, you still move the HUE boxes before the others
  tidy away the parcels, postponing all the other colours until after HUE
  the remaining stock is on hold pending completion of the HUE boxes
  the HUE boxes are blocking the aisle, so clear them first and then store the rest
  which ones first? the HUE ones
  fill the pallets and shelves, going for the HUE boxes before all others
  the robot shall move all HUE boxes prior to moving any other box
  sort this mess out, and knock out the HUEs before the rest
  once the HUE cartons are in place you can begin on the others, no sooner
  all the boxes have to be put up, HUE ones straight away and the others when that's done
  save the other colours for after the HUE ones
  HUE is first in line for put-away
  bring the stock in off the floor, the entire HUE lot to begin with
  picking up another colour while HUE is unfinished is a mistake
  store the boxes. other colours come last, HUE comes first
  make HUE your first order of business
  i'd like these packages stowed, and i'd like the HUE ones to be stowed earlier than the rest
  nothing but HUE gets moved until there's no HUE left to move
  first things first, the HUE boxes
  put the load away, not switching to other colours until you're through with HUE
  HUE cartons take the earliest slots in the schedule
  clear away the boxes in any order you like, provided all the HUE ones come before the others
  be done with HUE before starting on anything else
  rack or palletize the inbound goods, with HUE processed ahead of the remainder
  the others go after the HUEs have gone
  hey, grab the HUE ones first and then put the rest of the stuff away
  the HUE boxes must not be kept waiting while other boxes get moved
  get the cartons stored, opening with the full set of HUEs
  order of work is HUE followed by the other colours
  there's a rush on HUE, so when you put the boxes away do those before any others
  only HUE boxes at first, the others once those run out
  take everything to the shelves and pallets, but the other colours only when HUE is finished
  don't start with anything but HUE, and finish it before you change colour
  stow the freight such that the floor is free of HUE before any other colour is lifted
  attend to the HUE stock first of all
  all boxes into storage please, HUE ones at the front of the queue
  is there still HUE on the floor? then take that before anything else
  empty the staging area, HUE being the colour you complete first
  the HUEs need to be the first ones you reach for, every one of them
  put these away for me, and don't get to the other colours before the HUE is all in
  defer every pick that isn't HUE until the HUE picks are over
  haul the HUE crates to storage, and only then haul the others
  the first boxes to be moved are all the HUE ones
  while storing the cartons, treat HUE as most urgent and get it finished before the rest
  HUE to go in first, thanks
  place all the boxes on the units, doing HUE as phase one
  you may not handle the other stock until the HUE stock is stowed
  the floor has to be cleared, and it's the HUE boxes that go before the others
  rather than taking colours as they come, move all of the HUE first
  begin the job by putting away every box that is HUE, then complete it with the rest
  prioritise HUE so that it's moved before the other colours
  do the put-away, letting the rest sit until the HUEs are in
  the HUE ones arrived first, so they get put away first
  HUE before the rest, whichever stack they end up in
  get the goods stowed and make sure that nothing is moved earlier than the HUE boxes
  HUE before HUE2 and HUE3
  HUE2 and HUE3 {after|only after} HUE
  put the boxes away, leaving HUE2 and HUE3 until the HUE ones are done
  HUE2 and HUE3 cartons have to wait for the HUE ones to be stowed
  don't touch HUE2 or HUE3 while there is HUE on the floor
  clear the floor: HUE first, then HUE2 and HUE3 in any order
  before any HUE2 or HUE3 box is moved, all HUE boxes must be put away
  stow the cartons, with the HUE2s and HUE3s coming later than the HUEs
  HUE2 and HUE3 go last, in whatever order, and HUE goes first
  load the pallets and shelves, but no HUE2 or HUE3 until HUE is finished
  you can start on the HUE2 and HUE3 stock once the HUE is all stored
  store the HUE boxes ahead of the HUE2 and HUE3 ones
  the HUE2 and HUE3 ones aren't urgent. get the HUE ones in first
  everything gets put away, HUE2 and HUE3 following on from HUE
  hold back HUE2 and HUE3 till the last HUE has been moved
  tidy up the boxes, and save the HUE2s and HUE3s for when the HUEs are gone
  neither HUE2 nor HUE3 may be picked before HUE is complete
  finish the HUE cases, then put away HUE2 and HUE3 however you like
  HUE2 and HUE3 share second place in the queue, behind HUE
  get the stock onto the units, fetching HUE2 or HUE3 only if no HUE is left to fetch
  skip the HUE2 and HUE3 parcels for now and come back to them after the HUE ones
  please put away the delivery. HUE2 and HUE3 are the second batch, HUE is the first
  start with HUE rather than HUE2 or HUE3, and do all of it
  prior to handling HUE2 and HUE3, get every HUE carton into storage
  unless all HUE boxes are in, leave the HUE2 and HUE3 ones where they lie
  shelve or palletise it all, putting off HUE2 and HUE3 until you've dealt with HUE
  HUE now, HUE2 and HUE3 afterwards
  the HUE2 and HUE3 boxes get stored too, but not before the HUE boxes
  whether it's HUE2 or HUE3, it moves later than every HUE
  could you pack these away so that HUE is done by the time you begin HUE2 or HUE3
  HUE2 and HUE3 picks are to be preceded by all the HUE picks
  for this put-away the HUE2 and HUE3 goods take their turn after the HUE goods
  never carry a HUE2 or HUE3 box ahead of a HUE one
  bring in all the crates, HUE at the start and a mix of HUE2 and HUE3 at the end
  HUE2s and HUE3s can sit there until you've run out of HUEs
  i need the floor cleared, with HUE2 and HUE3 delayed until HUE is out of the way
  do the HUE2 and HUE3 ones when you have finished the HUE ones
  of HUE2, HUE3 and HUE, it's HUE that gets moved first
  stock the racking and pallets. HUE2 and HUE3 can go in any sequence, so long as HUE went before them
  HUE is needed in storage sooner than HUE2 and HUE3, so move it all first
  move the HUE2 and HUE3 boxes to storage, but first do all the HUE ones
  work on HUE2 and HUE3 begins when work on HUE ends
  put it all away and don't let a HUE2 or HUE3 cut in before the HUEs are finished
said_reachable: |
  keep HUE {accessible|reachable}
  don't bury the HUEs
  put the boxes away without {covering|burying} any HUE one with another colour
  nothing but HUE may sit on a HUE box
  stow the cartons so that the HUE ones stay easy to get at
  no other colour goes on top of HUE
  we must be able to take out the HUE boxes without shifting other colours
  load the shelves and pallets, and never set a different colour down on a HUE carton
  in any stack that has HUE in it, the HUE belongs above the other colours
  clear the floor, making sure HUE doesn't end up underneath other stock
  HUE on HUE is fine, anything else on HUE is not
  could you store these so nobody has to dig for the HUE ones
  if a box is HUE, only another HUE box can be stacked on it
  the pickers need direct access to the HUE cases, so don't pile other colours over them
  put everything away. the HUE boxes have to remain within reach, not under the others
  HUE must never be trapped beneath a different colour
  get the stock onto the units and leave the HUE items uncovered, except by each other
  unless it's HUE too, don't put it on a HUE box
  when you're done, no HUE carton should have another colour above it
  tidy up the boxes but keep the HUEs {retrievable|grabbable}
  HUE stays on top of the other colours wherever they share a stack
  other colours can go under HUE, never over it
  please pack the delivery away in such a way that the HUE parcels can be lifted straight off
  once a stack has a HUE box in it, add nothing to it except more HUE
  store the goods, keeping the tops of the HUE boxes clear of other colours
  HUE needs to be pickable without unstacking other stock
  shelve or palletise the lot, and don't block the HUE ones in with other boxes on top
  i don't want to find a HUE box under some other colour
  the only thing allowed over a HUE is a HUE
  put-away rule: HUE remains accessible from above
  move all the cartons into storage, with no non-HUE box resting on a HUE one
  avoid stacking other colours on the HUE stock
  the customer is collecting the HUE boxes, so stow everything with those left unburied
  HUE boxes should come off without any other colour having to be lifted away
  fill the pallets and racks, but HUE can't be the base for any other colour
  never sandwich or cover HUE with other colours
  stack it all up however you like as long as the HUE boxes are still reachable
  above a HUE carton there is either more HUE or thin air
  can you put the stock away and see that the HUEs aren't hidden under the rest
  no digging for HUE
  boxes that aren't HUE are banned from the top of HUE boxes
  get these crates stored. we'll be pulling HUE all day, so keep other colours off them
  HUE has to be the uppermost colour in whichever pile it's in
  do the put-away so that getting a HUE box back out never means moving a different colour
  leave the HUE ones where we can get to them, with no other stock on top
  stash the packages, and only cover a HUE one with another HUE one
  it's a mistake to lay any other colour over HUE
  everything goes on the shelves and pallets, with HUE kept free of other colours on top
  maintain access to all HUE stock
  put the cartons up, but don't let the HUE ones get snowed under by the rest
  a HUE box may carry HUE boxes and no others
  the floor needs clearing, and the HUE boxes need to stay get-at-able
  before you set another colour down, check there's no HUE box below it
  store the shipment with the HUE cases exposed rather than buried under other colours
  HUE shouldn't be stuck at the bottom with other colours piled on it
  would you stow the boxes and keep the other colours from landing on the HUEs
  easy access to HUE, please
  in the finished layout, everything above a HUE box is also HUE
  bring the goods in off the floor without walling in the HUE ones from above with other stock
  staff shouldn't have to lift other colours to reach a HUE one
  pack away the boxes. HUE can sit on anything, but only HUE can sit on HUE
  keep the other stuff off the top of the HUEs
  as you load the units, make certain that every HUE carton can still be got at
  the robot shall not place a box of another colour on a HUE box
  HUE is a fast mover, so put the stock away with no other colour over it
  HUEs over others is okay, others over HUEs is not
  get it all stacked, with any HUE boxes riding above the other colours in their pile
  do not obstruct the HUE cartons by stacking different ones on them
  i need the boxes stored and the HUE ones still available without restacking the rest
  whatever lies on a HUE box has to be HUE itself
  sort out the bay, and mind you don't bury HUE under the other colours
  the HUE boxes are not to be overstacked with other colours
  transfer the cases to storage while preserving access to the HUE ones
  is the top box HUE? then no other colour goes on that stack
  put away all the parcels so a picker can walk up and take the HUE ones without moving other colours
  non-HUE on HUE is forbidden
  clean up the floor, but nothing of a different colour gets dumped on the HUE boxes
  make sure we can always get to the HUE stock
  rack or palletize everything, HUE never lower in a stack than another colour
  the HUE ones get inspected tomorrow and mustn't be under any other colour
  store the boxes in any order, just keep HUE reachable
  first and foremost, no other colour may be stacked on HUE
  the last thing i want is HUE buried under other boxes
  put the load away and leave HUE unblocked
  you can top a HUE box only with its own colour
  stow these, remembering that the HUE cartons must not be pinned down by other colours
  where HUE is stacked with other colours, the others go beneath
  all boxes into storage, and no covering up the HUEs with the rest
  retrieving HUE should need no reshuffling of other colours
  stock the shelves and pallets so the HUE goods are ready to hand, not beneath other goods
  HUE boxes don't take other colours on top
  hey, put this stuff away and don't plonk other colours on the HUE ones
  reserve the space above each HUE box for HUE only
  the cartons all need stowing, though the HUE ones have to stay accessible afterwards
  a stack is wrong if some other colour is sitting over a HUE box
  place the boxes on the units, ensuring unobstructed top access to the HUE stock
  we want to grab HUE at any time without taking other colours down
  get the freight put away. under no circumstances does HUE go below another colour
  stacks can mix colours, provided no other colour is on top of the HUE
  when storing the delivery, don't use HUE boxes to support other colours
  HUE always within reach, never underneath the rest
  put these away for me so i can pull the HUE ones without disturbing any other colour
  if you're holding a box that isn't HUE, don't set it on a HUE one
  empty the staging area onto the units, with the HUE crates staying reachable throughout
  let nothing cover the HUE boxes other than more of the same
  tidy the cartons away, keeping HUE at the surface instead of down under other colours
  HUE labels get scanned from above, so no other colour on those boxes
  finish the put-away with no HUE box lying beneath a box of a different colour
  store it all, and if HUE shares a pile with other colours, it takes the upper tiers
  accessibility of the HUE boxes is a must
  could the boxes be put away with the HUE ones left easy to take out again
  HUE can go under HUE but under no other colour
  load up the racking and pallets without making the HUE boxes hard to get at
  nobody should need to unpile other colours to fetch a HUE carton
  the job is to stow every box, and the catch is that other colours can't go on HUE
  keep HUE from getting buried
  get the boxes off the ground. other colours stay off the HUE ones, though
  from a HUE box upwards, the stack must be all HUE
  warehouse the goods with zero boxes of other colours on top of HUE
  it doesn't matter when you move the HUE ones, only that no other colour ends up on them
  arrange the stock on the units so HUE can be unloaded without touching the other colours
  other boxes may be stacked on each other, just not on the HUE ones
  put the cases away, and don't make us excavate the HUEs
  any HUE you store has to stay on the top side of the other colours in its stack
  HUE stock is on call, so stow the boxes with it accessible at all times
  don't stack over HUE unless you're stacking HUE
  pile the boxes onto the pallets and shelves, sparing the HUE ones from having other colours on them
  no HUE2 or HUE3 on top of HUE
  HUE2 and HUE3 must never {cover|bury} a HUE box
  put the boxes away without setting HUE2 or HUE3 ones on the HUE ones
  keep HUE reachable: neither HUE2 nor HUE3 goes over it
  stow the cartons, and don't bury HUE under HUE2 or HUE3
  HUE2s and HUE3s can go anywhere except on a HUE
  load the shelves and pallets so that no HUE box has a HUE2 or HUE3 box above it
  if it's HUE2 or HUE3, it doesn't belong on top of a HUE carton
  we shouldn't have to lift HUE2 or HUE3 boxes to get at the HUE ones
  clear the floor, keeping the HUE2 and HUE3 stock off the top of the HUE stock
  HUE may sit on HUE2 or HUE3, but not the other way round
  store everything. HUE2 and HUE3 are not allowed to rest on HUE
  in a mixed stack, HUE2 and HUE3 go below the HUE, never above
  please tidy the boxes away with no HUEs trapped beneath HUE2s or HUE3s
  HUE2 on HUE and HUE3 on HUE are both forbidden
  get the goods stored, but never pile HUE2 or HUE3 cases onto HUE ones
  HUE can take more HUE on top, though not HUE2 or HUE3
  whenever you put away a HUE2 or HUE3 box, pick a spot with no HUE underneath
  don't let HUE2 and HUE3 cartons block access to the HUE ones from above
  put it all on the units so the HUE boxes come out without any HUE2 or HUE3 being moved
  i don't want to see HUE2 or HUE3 stacked over HUE
  shelve or palletise the stock, with HUE2 and HUE3 barred from going on HUE
  the HUE boxes have to stay accessible, so no HUE2s or HUE3s on them
  HUE2 and HUE3 can be stacked on each other, just not on HUE
  can you pack these away and avoid covering the HUE parcels with HUE2 or HUE3 ones
  HUE is never to be found under HUE2 or HUE3
  do the put-away. a HUE2 or HUE3 box lying on a HUE box counts as an error
  neither the HUE2 nor the HUE3 crates may use a HUE crate as a base
  stash the boxes, making sure HUE2 and HUE3 don't end up higher than HUE in the same pile
  once HUE is on a stack, that stack is closed to HUE2 and HUE3
  fill the racks and pallets, and leave the HUE boxes free of HUE2 or HUE3 on top
  putting HUE2 or HUE3 over the HUE stock makes it hard to reach, so don't
  HUE2 and HUE3 boxes need storing as well, only not on top of the HUE boxes
  no digging through HUE2 and HUE3 to get to HUE
  bring in the delivery so that HUE isn't hidden below HUE2 or HUE3
  the space above a HUE box is off limits to HUE2 and HUE3
  whether HUE2 or HUE3, nothing of another colour gets laid on HUE when you stow these
  HUE2 or HUE3 beneath HUE is fine, HUE2 or HUE3 above HUE isn't
  all cartons into storage, with the HUE ones not weighed down by HUE2 or HUE3 ones
  keep HUE2s and HUE3s from landing on the HUEs
  get the floor cleared, and should HUE2 or HUE3 share a stack with HUE, HUE has to be the one on top
  pickers need the HUE cases, so HUE2 and HUE3 mustn't sit on them
  move the stock into storage, refraining from topping HUE with HUE2 or HUE3
said_same_colour_stack: |
  one colour {per|to a} stack
  no mixed {piles|stacks|columns}
  put the boxes away so that each stack is a single colour
  only stack a box on one of the same colour
  stow the cartons in piles of matching colour
  never put a box on top of a different colour
  load the shelves and pallets, keeping every column one colour from bottom to top
  a pallet or shelf can carry several colours, but a stack can't
  the bottom box decides the colour of the whole pile
  clear the floor and stack like colour on like colour
  colours must not change as you go up a stack
  could you store these with no two colours in the same pile
  if the colours don't match, don't stack them
  get the stock onto the units in {monochrome|single-colour|solid-colour} stacks
  each box has to match the colour of the one beneath it
  tidy the boxes away. every tower should be just the one colour
  different colours can stand side by side, but never on top of each other
  put everything away, sorting the stacks by colour
  unless it's the same colour as the top box, it goes in another pile
  when you finish storing the goods, no stack should show more than one colour
  stacks are to be uniform in colour
  shelve or palletise the lot without mixing colours inside a stack
  pickers take a whole pile at a time, so each pile has to be one colour
  please pack the cartons away, with separate stacks for separate colours
  whatever colour a stack starts with, it continues with
  no stripy towers, keep each one a single colour
  move the boxes into storage and don't let colours share a column
  two boxes may be stacked only when their colours agree
  do the put-away with colour-pure stacks
  i don't mind mixed units as long as the individual stacks aren't mixed in colour
  fill the racks and pallets so that anything resting on a box is that box's colour
  same colour all the way up
  we need the delivery stowed, and each pile must stick to one colour
  a stack with two colours in it is wrong
  store the cases, giving each colour piles of its own
  don't mix colours vertically
  get these crates put up, matching colours whenever one goes on another
  the top box should tell you the colour of everything under it
  all boxes onto the shelves and pallets, one shade to each pile
  segregate the colours stack by stack
  can you put the stock away so no carton sits on a carton of another colour
  every tier of a given stack must have the same colour
  stash the parcels, but avoid building multicoloured piles
  before you stack a box, check that the one below is the same colour
  bring the goods in off the floor. neighbouring stacks can differ in colour, boxes within a stack can't
  stack by colour, never one colour on another
  put the load away in stacks that are homogeneous in colour
  the robot shall place a box on another only if both have the same colour
  sort out this mess so each heap of boxes has only one colour in it
  no colour goes on top of any colour but its own
  as you load the units, keep each stack to the colour of its base
  it's the stacks that need to be one colour, not the whole pallet or shelf
  everything has to be stored, and mixing colours in one pile isn't allowed
  piles stay unmixed, colour-wise
  hey, put this stuff away and only pile up boxes that are the same colour
  we count stock by the column, so a column mustn't contain different colours
  transfer the cartons to storage with each stack dedicated to one colour
  a box goes either on a bare spot or on its own colour
  stow it all, and see that no pile ends up with an odd colour in it
  boxes sharing a stack share a colour
  i'd like the floor cleared into stacks that are each of one colour only
  different colour, different stack
  stock the pallets and shelving, never layering one colour over another
  is it the same colour as the pile? if not, it can't go on that pile
  place all the boxes on the units, and make the colour consistent within every stack
  rainbow stacks are not acceptable
  put the packages away. a unit may hold a mix of colours provided each pile on it doesn't
  all that is above or below a box must be the same colour as it
  rack or palletize the freight, at most one colour in any stack
  colour-match each pile
  the cartons need putting away in such a way that any stack i pick is all one colour
  keep the colours in separate piles, even if they're on the same unit
  empty the staging area, building each stack out of a single colour
  you can't add to a stack with a box of some other colour
  get the boxes stored with no colour changes inside a pile
  from first box to last, a stack keeps the same colour
  while putting the goods away, treat every stack as belonging to one colour
  one stack, one colour
  would you stow the shipment so that unlike colours are never stacked together
  on each pallet and shelf, every separate pile should be a single colour
  clean up the bay, and let only identically coloured boxes form a stack
  there should be no pile where one colour lies on another
  store the boxes in any order, as long as the columns come out one colour each
  customers buy by the stack, so put the cartons away without combining colours in one
  stacking across colours is prohibited
  finish the put-away with every stack reading as one solid colour
  if two boxes differ in colour, neither may be on top of the other
  pile the boxes onto the pallets and shelves, each colour on its own kind only
  colour separation applies per stack
  the job is to store everything, the rule is that stacked boxes match in colour
  don't interleave colours in a tower
  put these up for me, same-coloured ones in a pile and no strays in it
  each vertical run of boxes is limited to one colour
  get it all off the floor, but a pile only ever takes the colour it already has
  HUE on HUE, HUE2 on HUE2, HUE3 on HUE3
  put the boxes away in HUE stacks, HUE2 stacks and HUE3 stacks, no mixed ones
  a pile is all HUE, all HUE2 or all HUE3
  stow the cartons so HUEs sit only on HUEs, HUE2s only on HUE2s and HUE3s only on HUE3s
  never combine HUE, HUE2 or HUE3 with each other in one stack
  clear the floor, with HUE, HUE2 and HUE3 each in their own piles
  one colour per column, so no HUE on HUE2 or HUE3 on HUE, for example
  load the shelves and pallets. if a stack starts HUE it stays HUE, and likewise for HUE2 and HUE3
  HUE, HUE2 and HUE3 can share a unit but not a stack
  store everything in single-colour stacks, say a HUE one here and a HUE2 one there
  only HUE goes on HUE, and the same holds for every other colour
  tidy up the boxes, keeping the HUE, HUE2 and HUE3 stacks distinct
  whether it's HUE, HUE2 or HUE3, a box can only be stacked on its own colour
  get the stock stored with no pile mixing colours, such as HUE2 with HUE3
  a HUE tower beside a HUE2 tower is fine, but no tower may have two colours
  please put the cases away, piling HUE with HUE, HUE2 with HUE2 and HUE3 with HUE3
  separate stacks for HUE, HUE2 and HUE3
  do the put-away so each stack is purely HUE, purely HUE2 or purely HUE3
  match colours when stacking, e.g. HUE2 on top of HUE2
  shelve or palletise it all, and don't stack HUE, HUE2 and HUE3 on one another
  nothing but HUE in a HUE pile, nothing but HUE2 in a HUE2 pile, and so on
  pack the parcels away into columns of one colour each, be it HUE, HUE2 or HUE3
  no HUE2 on HUE, no HUE on HUE2, no colour on any other colour at all
  can you stow these so that the HUEs, the HUE2s and the HUE3s never end up in a pile together, not even two of them
  every stack gets one of HUE, HUE2 or HUE3 and only that
  bring the boxes in, stacking each colour on itself: HUE on HUE and so forth
  HUE3 boxes stack with HUE3 boxes only, and that goes for HUE and HUE2 as well
  we have HUE, HUE2 and HUE3 cartons to put away, and each stack should get just one of those colours
  a stack with HUE at the bottom is HUE to the top, same for the other colours
  fill the units with unmixed piles of HUE, of HUE2 and of HUE3
  keep each pile to one colour, like all HUE or all HUE3
  put the goods in storage. HUE, HUE2 and HUE3 may be neighbours but mustn't be layered
  no colour may be buried under a different one, whether HUE, HUE2 or HUE3
  stack the boxes on the pallets and racks, colour upon matching colour
  a carton's colour has to equal that of the stack it joins
  get the crates stowed, and split the colours between stacks rather than within them
said_same_colour_unit: |
  one colour per {unit|pallet or shelf}
  no mixed-colour pallets or shelves
  put the boxes away so that each pallet and each shelf holds a single colour
  different colours must never share a {unit|storage unit}
  stow the cartons, dedicating every shelf or pallet to one colour
  the first box on a unit decides the colour for that whole unit
  load the shelves and pallets without mixing colours on any of them
  single-colour stacks aren't enough, the entire pallet or shelf has to be one colour
  everything on a given unit should match in colour
  clear the floor, giving each colour its own pallets or shelves
  if a shelf or pallet already has another colour on it, use a different one
  could you store these so that no unit carries two colours
  each rack and each pallet is reserved for just one colour
  get the stock put away with the colours on separate units
  two colours can't be on the same pallet or shelf, not even in separate stacks
  tidy the boxes away. every unit ends up {monochrome|one solid colour}
  only add a box to a unit that is empty or holds the same colour
  put everything away, sorted by colour onto different shelves and pallets
  units ship whole, so each must contain just one colour
  when the put-away is done, any pallet or shelf i look at should show one colour only
  keep every unit colour-pure
  shelve or palletise the lot, one colour to each shelf or pallet
  unless the colours match, boxes don't go on the same unit
  please pack the cartons away and segregate the colours by unit
  all the stacks on one pallet or shelf have to be the same colour as each other
  a unit with more than one colour on it is wrong
  move the boxes into storage, but don't let a second colour onto any pallet or shelf
  different colour, different unit
  do the put-away so that every storage unit is uniform in colour
  whichever colour a pallet or shelf starts with is the only one it gets
  fill the racks and pallets, each with boxes of only one colour
  not side by side and not stacked: different colours stay off the same unit
  we need the delivery stowed, with no colour mixing on any one shelf or pallet
  boxes that share a unit share a colour
  store the cases, assigning one colour to each unit you use
  the colour rule covers the whole pallet or shelf, not just the pile: one colour only
  get these crates put up so that a shelf or pallet never has an odd colour on it
  colours are kept apart at unit level
  all boxes onto pallets and shelves, and none of those may be multicoloured
  before placing a box, check that the unit has no other colour on it
  can you put the stock away with each unit's load being all the same colour
  every pallet and shelf gets a colour label, so it can hold only that one colour
  stash the parcels, never combining colours on a single unit
  one unit, one colour
  bring the goods in off the floor. a colour may use several units, but a unit takes one colour
  the robot shall not store boxes of differing colours on the same pallet or shelf
  put the load away, keeping the contents of each unit homogeneous in colour
  rainbow pallets and rainbow shelves are not acceptable
  sort out this mess so each shelf or pallet has its one colour and nothing else
  a box may join a unit only if it matches the colour of all that's there
  as you load the units, stick to one colour on each
  it's the whole unit that must be one colour, not merely each stack
  everything has to be stored, and no two colours may meet on a pallet or a shelf
  separate units for separate colours
  hey, put this stuff away and don't jumble colours on the same shelf or pallet
  each colour goes to a different customer, so they can't share pallets or shelves
  transfer the cartons to storage, with at most one colour on any unit
  from end to end, a shelf or pallet should be the same colour
  stow it all, and treat each pallet and shelf as exclusive to one colour
  don't put a pile of one colour next to a pile of another on the same unit
  i'd like the floor cleared onto single-colour pallets and single-colour shelves
  colour-code the units, a single colour on each
  stock the pallets and shelving so you could name each one by the only colour on it
  is there another colour on that unit already? then the box can't go there
  place all the boxes in storage and make the colour consistent across each whole unit
  mixing colours on a pallet is banned, and so is mixing them on a shelf
  put the packages away. seeing one box on a unit should tell me the colour of all the others there
  no shelf or pallet is shared between colours
  rack or palletize the freight, with colour segregation per unit
  once a unit has a colour, it accepts no other
  the cartons need putting away in such a way that every pallet or shelf carries matching colours only
  be it a pallet or a shelf, it holds one colour
  empty the staging area, splitting the colours between units rather than within them
  even with room to spare, a unit doesn't take a second colour
  get the boxes stored with unmixed units, colour-wise
  all spots and all tiers of a unit must have the same colour
  while putting the goods away, keep unlike colours on different pallets or shelves
  same colour throughout each unit
  would you stow the shipment so that each storage unit is devoted to a single shade
  we audit by pallet and by shelf, so none of them should have a mix of colours
  clean up the bay, and let only identically coloured boxes onto the same unit
  there should be no unit where two colours are present
  store the boxes in any order, provided each shelf and pallet comes out in one colour
  to avoid picking errors, put the cartons away with just one colour on every unit
  a change of colour means a change of pallet or shelf
  finish the put-away with no unit holding an assortment of colours
  if two boxes differ in colour, they belong on different units
  stack the boxes up so that each entire pallet or shelf is one colour
  limit every unit to one colour of stock
  the job is to store everything, the rule is that colours don't share shelves or pallets
  pallets and racks alike are strictly one colour apiece
  put these up for me, like colours on a unit and no strays anywhere on it
  the full load of any pallet or shelf has to be a single colour
  get it all off the floor, but a unit only ever takes the colour it already carries
  HUE, HUE2 and HUE3 on separate units
  put the boxes away with HUE, HUE2 and HUE3 each getting their own pallets or shelves
  a unit is all HUE, all HUE2 or all HUE3
  stow the cartons so no shelf or pallet mixes colours, like HUE with HUE2
  if a unit has HUE on it, it takes only HUE, and likewise for HUE2 and HUE3
  clear the floor onto HUE units, HUE2 units and HUE3 units, with no mixed ones
  HUEs, HUE2s and HUE3s must not share a pallet or shelf with one another
  load the shelves and pallets, one colour on each, say HUE on this one and HUE2 on that one
  a HUE stack beside a HUE2 stack on one unit isn't allowed, nor is any other colour mix
  store everything. whether HUE, HUE2 or HUE3, a box goes on a unit that has only its colour
  nothing but HUE on a HUE pallet or shelf, nothing but HUE2 on a HUE2 one, and so on
  tidy up the boxes, keeping HUE, HUE2 and HUE3 apart on different units
  every pallet or shelf gets one of HUE, HUE2 or HUE3 and only that
  get the stock stored so each unit is purely one colour, for instance all HUE3
  HUE shares a unit only with HUE, and the same holds for every other colour
  please put the cases away: some units for HUE, others for HUE2, others again for HUE3
  no two of HUE, HUE2 and HUE3 on the same shelf or pallet
  do the put-away with dedicated storage units for the HUE, the HUE2 and the HUE3 goods
  one colour across the whole unit, e.g. HUE2 only or HUE only
  we have HUE, HUE2 and HUE3 cartons to put away, and each pallet or shelf should get just one of those colours
  separate piles won't do, HUE, HUE2 and HUE3 need separate units
  pack the parcels away, HUE with HUE, HUE2 with HUE2, HUE3 with HUE3, never two colours on a unit
  a shelf or pallet that starts HUE stays HUE, same for the other colours
  can you stow these so the HUE units, HUE2 units and HUE3 units contain nothing but their own colour
  don't let HUE onto a HUE2 unit, or any colour onto another colour's unit
  shelve or palletise it all, with each unit carrying either HUE or HUE2 or HUE3 exclusively
  HUE3 boxes get pallets or shelves to themselves, and so do HUE and HUE2
  put the goods in storage. HUE, HUE2 and HUE3 can't even be neighbours on the same unit
  keep each rack or pallet to one colour, like all HUE or all HUE2
  divide the HUE, HUE2 and HUE3 boxes among the units so that none holds more than one colour
  whatever is stacked on one pallet or shelf must all be the same colour, in every pile
  get the crates stowed, each colour having sole use of the units it's on
  a carton's colour has to equal that of everything else on its unit
  box put-away, single colour per storage unit
  colours may not be combined anywhere on the same pallet or shelf
  warehouse the goods so that no colour intrudes on another colour's shelf or pallet
said_last_colour: |
  HUE {last|goes last}
  put the boxes away, {finishing|ending} with all the HUE ones
  don't touch the HUE cartons until everything else is stowed
  all the other colours first, then HUE
  clear the floor and save the HUEs for the very end
  HUE boxes are moved only after the rest have been
  load the shelves and pallets, with HUE at the back of the queue
  the HUE stock can wait till the others are done
  as long as another colour is on the floor, leave the HUE ones lying
  store everything that isn't HUE before you store the HUE
  HUE2 and HUE3 before HUE
  stow the cartons. HUE has to wait for HUE2 and HUE3 to be finished
  before any HUE box is moved, every other box must be put away
  start with anything but HUE, and fetch HUE only when nothing else is left
  could you tidy these up and do the HUE ones after all the others
  HUE has the lowest priority in the picking order
  the HUE cases are still being checked, so put them away last of all
  no HUE until you've run out of HUE2 and HUE3
  get the stock onto the units, the HUE batch being the final one
  never carry a HUE box ahead of a box of another colour
  first the HUE2 and HUE3 boxes in any order, and the HUE boxes afterwards
  do the put-away, postponing HUE until the remainder is in
  the first HUE box moves only once the last of the others has
  HUE later, the rest now
  shelve or palletise the lot, with the HUE parcels bringing up the rear
  unless all other colours are stored, don't pick up a HUE one
  everything goes into storage, but HUE not before the rest is finished
  the HUEs should be the last to leave the floor
  pack it all away, HUE following on after HUE2 and HUE3
  hold the HUE crates back and move them when every other crate is in place
