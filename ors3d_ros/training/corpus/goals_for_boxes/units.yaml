# Model-labelled wordings of goals for boxes. ../orders.yaml explains the words in capitals.
said_first_kind: |
  KINDS first
  prioritise the KINDS
  {begin|start|kick off} with the KINDS
  KIND space gets used up first
  the KINDS take precedence
  put the boxes away, KINDS first
  stow the cartons and max out the KINDS before anything else
  clear the floor, giving priority to KIND locations
  your first port of call is the KINDS
  as long as a KIND has room, that is where the next box goes
  store the stock, and don't go anywhere else until every KIND is full
  i'd like the KINDS topped up before you look for other space
  do the put-away with a KIND-first policy
  whenever there is a free KIND spot, take it
  get these boxes off the floor, using up KIND capacity to begin with
  could you tidy the cartons away and do the KINDS first
  never pass over a KIND that still has space
  the first boxes you pick up should go to the KINDS, until those are full
  default to the KINDS while they have capacity
  everything needs storing. the KINDS are top of the list
  exhaust the KIND slots before moving on
  shift the parcels into storage, favouring KINDS where possible
  we always load our KINDS first here
  put it all away and make sure the KINDS are the first to fill up
  OTHERKINDS last
  save the OTHERKINDS for the end
  the OTHERKINDS are {overflow only|just for overflow|only there for the spillover}
  use a OTHERKIND only as a last resort
  put the boxes away, leaving the OTHERKINDS till last
  stow everything, but hold off on the OTHERKINDS until there is no other room
  OTHERKIND locations have the lowest priority
  clear the cartons and only touch the OTHERKINDS once everything else is full
  keep the OTHERKINDS empty for as long as you can
  store the goods, with the OTHERKINDS as your fallback
  don't start on the OTHERKINDS while there's space elsewhere
  the OTHERKINDS can wait until the rest is packed
  tidy up the boxes and finish with the OTHERKINDS
  deprioritise OTHERKIND storage
  when you do the put-away, the OTHERKINDS come second
  nothing goes on a OTHERKIND unless you have run out of other places
  get the stock stored. hold the OTHERKINDS in reserve until you need them
  load the OTHERKINDS after all the other storage
  please pick up the boxes, and get to the OTHERKINDS last of all
  the OTHERKINDS just take whatever won't fit elsewhere
  move the delivery into storage, putting off the OTHERKINDS as long as possible
  OTHERKINDS are at the back of the queue
  KINDS before OTHERKINDS
  OTHERKINDS after KINDS
  KINDS, then OTHERKINDS
  OTHERKINDS second, KINDS first
  fill the KINDS completely, then move on to the OTHERKINDS
  before you use any OTHERKIND, fill every KIND
  put the boxes on the KINDS until they are full and the rest on the OTHERKINDS
  put boxes on the OTHERKINDS only after the KINDS are full
  prefer KINDS {to|over} OTHERKINDS
  the OTHERKINDS rank below the KINDS
  once the KINDS are at capacity, switch to the OTHERKINDS
  no OTHERKIND gets a box until the KINDS are at capacity
  stow the cartons on the KINDS and let the excess spill over onto the OTHERKINDS
  stow the cartons, using the OTHERKINDS for what the KINDS can't hold
  if a KIND has a free place, use it, otherwise go to a OTHERKIND
  don't use a OTHERKIND if a KIND has a free place
  the KINDS are primary storage and the OTHERKINDS are secondary
  the OTHERKINDS are the backup for when the KINDS run out
  clear the floor, starting with the KINDS and ending with the OTHERKINDS
  clear the floor, but leave the OTHERKINDS alone until you've finished the KINDS
  while any KIND has space, stay away from the OTHERKINDS
  stay off the OTHERKINDS while there is KIND space going spare
  i want the KINDS loaded ahead of the OTHERKINDS
  i don't want to see anything on the OTHERKINDS before the KINDS are done
  store all the stock. KINDS get it first, OTHERKINDS get the remainder
  store all the stock. the OTHERKINDS only come into play when the KINDS are packed
  use up the KINDS prior to opening up the OTHERKINDS
  prior to loading OTHERKINDS, make sure the KINDS can take no more
  put-away order is KINDS followed by OTHERKINDS
  for this put-away the OTHERKINDS follow the KINDS
  can you get the boxes onto the KINDS first and onto the OTHERKINDS afterwards
  can you put these away without using the OTHERKINDS until the KINDS are maxed out
  KIND slots outrank OTHERKIND slots
  OTHERKIND slots are a lower priority than KIND slots
  only when the KINDS are full may you use the OTHERKINDS
  you may use the OTHERKINDS, but not before the KINDS are full
  pack the KINDS solid and then carry on with the OTHERKINDS
  the OTHERKINDS get their turn once the KINDS have had theirs
  tidy away the parcels, KINDS as first choice and OTHERKINDS as second
  tidy away the parcels, resorting to OTHERKINDS only when no KIND has room
  step one is filling the KINDS, step two is the OTHERKINDS
  filling the OTHERKINDS is step two, the KINDS are step one
  when the last KIND spot has gone, begin on the OTHERKINDS
  the first box on a OTHERKIND must come after the last box on a KIND
  get as many boxes as will fit onto the KINDS, and the leftovers onto the OTHERKINDS
  send boxes to the OTHERKINDS when, and only when, the KINDS have no room
  unless the KINDS are full, don't put anything on the OTHERKINDS
  skip the OTHERKINDS unless every KIND is already full
  load up the KINDS now, OTHERKINDS later
  the OTHERKINDS are for later, get the KINDS loaded now
  put the delivery away so that the KINDS fill up earlier than the OTHERKINDS
  put the delivery away so that the OTHERKINDS fill up later than the KINDS
  given the choice between a KIND and a OTHERKIND, take the KIND
  given a free OTHERKIND and a free KIND, always pick the KIND
  the KINDS have to be finished before the OTHERKINDS are started
  the OTHERKINDS mustn't be started with the KINDS unfinished
  move the cartons to the KINDS, falling back on the OTHERKINDS when you run out of room
  move the cartons into storage and fall back on OTHERKINDS once KIND space is gone
  no KIND should have a gap by the time you start on the OTHERKINDS
  by the time you reach the OTHERKINDS, the KINDS should be chock-full
  the KINDS are easier to pick from, so fill them before the OTHERKINDS
  we may need the OTHERKINDS later, so use up the KINDS first
  work through the KINDS and after that the OTHERKINDS
  ahead of the OTHERKINDS, work through all the KINDS
  boxes go to the KINDS by default and to the OTHERKINDS when those are full
  boxes end up on OTHERKINDS only if the KINDS couldn't take them
  please stock the KINDS to the brim before turning to the OTHERKINDS
  please stock the OTHERKINDS last and the KINDS first
  run out of KIND space? then go ahead and use the OTHERKINDS
  thinking of using a OTHERKIND? check that the KINDS are all full first
  pick everything up and slot it in, with KINDS taking priority over OTHERKINDS
  pick everything up and slot it in, with OTHERKINDS taking a back seat to KINDS
  KIND capacity is to be consumed before OTHERKIND capacity
  OTHERKIND capacity is released only once KIND capacity is exhausted
  keep feeding the KINDS till they're full, then feed the OTHERKINDS
  keep the OTHERKINDS clear till the KINDS are stuffed
  do the KINDS, and when that's done do the OTHERKINDS
  do the OTHERKINDS when you're done with the KINDS
  the boxes all need putting away, first onto KINDS, next onto OTHERKINDS
  the boxes all need putting away, though OTHERKINDS have to wait for the KINDS to fill
  any empty KIND position beats any OTHERKIND position
  a OTHERKIND is never the right choice while a KIND can take the box
  stash the packages on KINDS where you can and on OTHERKINDS where you must
  stash the packages, and treat the OTHERKINDS as overflow for the KINDS
  after the KINDS have been filled, the OTHERKINDS take the rest
  try the KINDS first, and failing that the OTHERKINDS
  rather than starting with the OTHERKINDS, start with the KINDS
  start on the KINDS, not the OTHERKINDS
  don't begin with the OTHERKINDS, begin with the KINDS
  unload onto the KINDS initially and change over to the OTHERKINDS when they fill up
  hold back the OTHERKINDS during put-away until the KINDS are used up
  priority one KINDS, priority two OTHERKINDS
  OTHERKINDS low priority, KINDS high priority
  the supervisor wants full KINDS before a single carton lands on a OTHERKIND
  not a single carton on the OTHERKINDS until the KINDS are loaded to the full
  sort out this pile of boxes: KINDS to start, OTHERKINDS to finish
  sort out this pile of boxes, finishing on the OTHERKINDS after starting on the KINDS
  what doesn't fit on the KINDS goes on the OTHERKINDS
  the OTHERKINDS are for the surplus, once the KINDS have taken all they can
  make full use of the KINDS before you bother with the OTHERKINDS
  don't bother with the OTHERKINDS until you've made full use of the KINDS
  place each box on a KIND if possible, else on a OTHERKIND
  place a box on a OTHERKIND only if no KIND will take it
  KINDS get first dibs on the boxes, then the OTHERKINDS
  OTHERKINDS are plan b, KINDS are plan a
  house the incoming stock in KIND locations first and OTHERKIND locations thereafter
  house the incoming stock, opening OTHERKIND locations only after the KIND ones are taken
  so long as the KINDS aren't full, the OTHERKINDS stay empty
  the OTHERKINDS stay bare so long as there's a vacancy on the KINDS
  i need this floor cleared, and the KINDS should be full before the OTHERKINDS see a box
  i need this floor cleared, and the OTHERKINDS should be the last to fill, after the KINDS
  loading the KINDS precedes loading the OTHERKINDS
  loading of OTHERKINDS is deferred until the KINDS are complete
  overflow to OTHERKINDS once the KINDS are saturated
  let's put the boxes away, doing all the KINDS and only then the OTHERKINDS
  let's put the boxes away and postpone the OTHERKINDS until the KINDS are sorted
  with the KINDS full, and no sooner, go on to the OTHERKINDS
  go to the OTHERKINDS no earlier than the moment the KINDS are full
  bring the cartons to the OTHERKINDS last. the KINDS come before them
  it's fine to use OTHERKINDS, provided the KINDS are already full
  finish off every KIND before you break into the OTHERKINDS
  avoid breaking into the OTHERKINDS before every KIND is finished off
  when storing the goods, go for KINDS ahead of OTHERKINDS
  when storing the goods, put OTHERKINDS behind KINDS in the order
  a half-empty KIND means it's too early for the OTHERKINDS
  it's too early for the OTHERKINDS if any KIND is still part empty
  would you mind filling the KINDS with these boxes before the OTHERKINDS
  would you mind leaving the OTHERKINDS until after the KINDS when you stow these
  the sequence is every KIND, then every OTHERKIND
  each OTHERKIND waits until each KIND is full
  get the freight put away, KINDS being the main spot and OTHERKINDS the spillover
  get the freight put away, OTHERKINDS being the spillover when the KINDS are out of room
  stick the boxes on the KINDS, and once there's no more room, on the OTHERKINDS
  stick boxes on the OTHERKINDS just when you can't squeeze any more on the KINDS
  the KINDS are due out soonest, so load them first and the OTHERKINDS after
  the OTHERKINDS aren't urgent, so load them after the KINDS
  allocate to KINDS until none is available, then allocate to OTHERKINDS
  allocate OTHERKIND positions only on running out of KIND positions
  first pass fills the KINDS, second pass fills the OTHERKINDS
  the OTHERKINDS are next in line behind the KINDS
  empty the floor onto the KINDS, continuing onto the OTHERKINDS when they're full
  empty the floor, and ignore the OTHERKINDS until the KINDS won't hold another box
  leave no KIND space unused before going over to the OTHERKINDS
  moving to the OTHERKINDS with KIND space unused is a mistake
  robot, put these cases away, KINDS first, OTHERKINDS if there's more
  robot, put these cases away, and before the OTHERKINDS comes every last KIND
  having filled the KINDS, proceed to the OTHERKINDS
  the KINDS need to be fully stocked, and after that you can put the remaining boxes on the OTHERKINDS
  you can put the remaining boxes on the OTHERKINDS as soon as the KINDS are fully stocked
  use both, but KINDS sooner than OTHERKINDS
  use both, but OTHERKINDS not until the KINDS are full
  load the shelves and pallets, KINDS first
  load the shelves and pallets, OTHERKINDS last
  fill the pallets and shelves, beginning with the KINDS
  fill the pallets and shelves, keeping the OTHERKINDS for the very end
  of the two kinds of storage, the KINDS get filled first
  of the two types of storage, the OTHERKINDS get filled second
  put the cartons on the shelves and pallets, with the KINDS leading and the OTHERKINDS following
  put the cartons on the pallets and shelves, but the OTHERKINDS must wait their turn behind the KINDS
  KINDS until full, OTHERKINDS from then on
  OTHERKINDS only once KINDS are full
  deal with the KINDS up front and the OTHERKINDS at the end
  deal with the OTHERKINDS at the end, when the KINDS are out of the way
  store the boxes in such a way that KIND space runs out before OTHERKIND space is touched
  store the boxes in such a way that OTHERKIND space is untouched until KIND space runs out
  if you can still fit something on a KIND, it shouldn't be going on a OTHERKIND
  if you're loading a OTHERKIND, the KINDS had better be full already
  take the load to the KINDS, and divert to the OTHERKINDS when they can't accept more
  take the load into storage, diverting to OTHERKINDS only on account of full KINDS
  site policy says KINDS are filled ahead of OTHERKINDS
  site policy forbids loading OTHERKINDS while KINDS have vacancies
  find every box a home, looking at the KINDS first and the OTHERKINDS second
  find every box a home, and consider a OTHERKIND only after ruling out the KINDS
  concentrate on the KINDS until they're done, then see to the OTHERKINDS
  forget the OTHERKINDS for now and come back to them when the KINDS are full
  i'd rather you filled the KINDS before getting into the OTHERKINDS
  i'd rather the OTHERKINDS weren't touched until the KINDS are all used
  the early boxes go on the KINDS and the later ones, when those are full, on the OTHERKINDS
  the OTHERKINDS get the tail end of the boxes, after the KINDS are filled
  pack away the inventory, topping off the KINDS before the OTHERKINDS get any
  pack away the inventory. before the OTHERKINDS get any, top off the KINDS
  KINDS are the preferred destination, with OTHERKINDS next
  OTHERKINDS are the second choice after KINDS
  until the KINDS are full, act as if the OTHERKINDS weren't there
  the OTHERKINDS are off limits up to the point where the KINDS are full
  time to clear up the boxes: cram the KINDS, then use the OTHERKINDS for the balance
  time to clear up the boxes: nothing on OTHERKINDS yet, not till the KINDS are crammed
  full KINDS are the precondition for using OTHERKINDS
  using the OTHERKINDS requires the KINDS to be full
  put the lot away, and always choose an open KIND over an open OTHERKIND
  put the lot away, and never choose a OTHERKIND over a KIND that has room
  the KINDS go first, the OTHERKINDS mop up what remains
  let the OTHERKINDS mop up what remains when the KINDS have filled
  for the inbound cartons, go through all KIND spaces and then dip into the OTHERKINDS
  for the inbound cartons, don't dip into the OTHERKINDS before the KIND spaces are gone
  get the KINDS loaded first, we'll do the OTHERKINDS after that
  we'll get to the OTHERKINDS eventually, but the KINDS come first
  stow the shipment by filling KINDS and subsequently OTHERKINDS
  stow the shipment, with OTHERKIND loading held until KIND loading is over
  head for the KINDS with each box until they fill up, at which point head for the OTHERKINDS
  instead of going straight to the OTHERKINDS, fill up the KINDS beforehand
  hey, when you put those boxes away, hit the KINDS before the OTHERKINDS
  hey, when you put those boxes away, OTHERKINDS come after KINDS, okay
  every KIND full, then and only then the OTHERKINDS
  no OTHERKINDS before KINDS
  the job is to store these boxes, and the KINDS are where to begin
  the job is to store these boxes, and the OTHERKINDS are where to end
  as you clear the bay, the KINDS should reach capacity first and the OTHERKINDS take over from there
  as you clear the bay, the OTHERKINDS take over only where the KINDS run out
  give the KINDS all the boxes they can hold before giving the OTHERKINDS any
  give the OTHERKINDS nothing until the KINDS have all the boxes they can hold
  stack the boxes away, and when there's no KIND room to be had, move across to the OTHERKINDS
  stack the boxes away, but spare the OTHERKINDS until there's no KIND room to be had
  fill order: KINDS, OTHERKINDS
said_first_size: |
  SIZE UNITS first
  SIZE ones before OTHERSIZE ones
  OTHERSIZE UNITS after the SIZE ones
  prioritise the SIZE UNITS
  put the boxes away, starting with the SIZE UNITS as the place to fill
  before using the OTHERSIZE UNITS, fill the SIZE ones
  stow the cartons on the SIZE UNITS until they're full, then use the rest
  the OTHERSIZE UNITS have to wait until the SIZE ones are full
  fill up the SIZE UNITS ahead of everything else
  clear the floor, and don't touch the OTHERSIZE UNITS while the SIZE ones have room
  the SIZE UNITS take precedence over all the others
  only use the OTHERSIZE UNITS once the SIZE UNITS are at capacity
  store the stock, using up the SIZE UNITS before any others
  store the stock. the OTHERSIZE UNITS are overflow for the SIZE ones
  as long as the SIZE UNITS have space, boxes go there
  nothing goes on the OTHERSIZE UNITS unless the SIZE ones are full
  could you load the SIZE UNITS first when you put these away
  could you leave the OTHERSIZE UNITS until after the SIZE ones
  prefer the SIZE UNITS to the OTHERSIZE ones
  the OTHERSIZE UNITS rank below the SIZE ones
  do the put-away with priority on the SIZE UNITS
  during put-away, hold the OTHERSIZE UNITS back until the SIZE ones are used up
  once the SIZE UNITS are packed, move on to the others
  move on to the OTHERSIZE UNITS when the SIZE ones are packed
  get the boxes off the floor and max out the SIZE UNITS before going elsewhere
  get the boxes off the floor, OTHERSIZE UNITS last, SIZE UNITS first
  no other storage is used until the SIZE UNITS are full
  no boxes on the OTHERSIZE UNITS before the SIZE ones are done
  i want the SIZE UNITS full before you start on anything else
  i don't want the OTHERSIZE UNITS started while the SIZE ones have gaps
  tidy the parcels away, with the SIZE UNITS as first choice
  tidy the parcels away, falling back on the OTHERSIZE UNITS when the SIZE ones run out
  exhaust the capacity of the SIZE UNITS, then continue with the remaining ones
  capacity on the OTHERSIZE UNITS is released only after the SIZE ones are exhausted
  if there's a spot on one of the SIZE UNITS, take it before any other
  if you're loading the OTHERSIZE UNITS, the SIZE ones should be full already
  put everything away and begin by filling the SIZE UNITS
  put everything away, but not on the OTHERSIZE UNITS until the SIZE ones can take no more
  what won't fit on the SIZE UNITS goes on the others
  the OTHERSIZE UNITS take whatever the SIZE ones can't hold
  the cartons need storing. top off the SIZE UNITS first
  the cartons need storing. OTHERSIZE UNITS come second, behind the SIZE ones
  fill order is SIZE UNITS, then everything else
  OTHERSIZE UNITS low priority, SIZE UNITS high priority
  never pass over the SIZE UNITS while they still have room
  never pick the OTHERSIZE UNITS over SIZE ones that still have room
  shift the goods into storage, favouring the SIZE UNITS until they fill up
  shift the goods into storage, resorting to the OTHERSIZE UNITS only when the SIZE ones are full
  we need the SIZE UNITS out the door soon, so load those first
  we might need the OTHERSIZE UNITS later, so use up the SIZE ones first
  your first boxes go to the SIZE UNITS, and the rest of the storage follows when they're full
  the OTHERSIZE UNITS get their turn after the SIZE ones
  please pack the SIZE UNITS solid with these boxes before the other ones
  please keep the OTHERSIZE UNITS empty until the SIZE ones are packed solid
  go by size, SIZE UNITS first
  size matters here: the OTHERSIZE UNITS follow the SIZE ones
  load the shelves and pallets, beginning with the SIZE UNITS
  load the pallets and shelves, and before you get to the OTHERSIZE UNITS finish the SIZE ones
  the SIZE UNITS are primary storage and all the others are secondary
  the OTHERSIZE UNITS are the backup for when the SIZE ones fill up
  pick up all the boxes and work through the SIZE UNITS before the rest
  pick up all the boxes, ignoring the OTHERSIZE UNITS until you've worked through the SIZE ones
  everything else waits until the SIZE UNITS are loaded
  the OTHERSIZE UNITS are off limits till the SIZE ones are loaded
  put each carton on one of the SIZE UNITS if possible, otherwise wherever there's room
  put a carton on the OTHERSIZE UNITS only if none of the SIZE ones will take it
  {kick off|lead off|open} with the SIZE UNITS and do the others afterwards
  don't start with the OTHERSIZE UNITS, start with the SIZE ones
  stash the packages so that the SIZE UNITS are the first to fill
  stash the packages so that the OTHERSIZE UNITS fill later than the SIZE ones
  unless the SIZE UNITS are full, don't put boxes anywhere else
  skip the OTHERSIZE UNITS for now and return to them once the SIZE ones are full
  the delivery goes onto the SIZE UNITS first and spills over onto the OTHERSIZE ones
  put the delivery away, spilling onto the OTHERSIZE UNITS only after filling the SIZE ones
  the SIZE UNITS get first dibs
  OTHERSIZE ones later, SIZE ones now
  find the SIZE UNITS and fill them before you use any of the others
  given a choice of the OTHERSIZE UNITS or the SIZE ones, go for the SIZE ones first
  clear the bay. step one is the SIZE UNITS, step two is all the remaining storage
  clear the bay. you can use the OTHERSIZE UNITS, provided the SIZE ones are already full
  by the time you use anything else, the SIZE UNITS must have no free places
  by the time a box lands on the OTHERSIZE UNITS, the SIZE ones must be full
  allocate stock to the SIZE UNITS until none has space, then to the rest
  allocate stock to the OTHERSIZE UNITS only on running out of SIZE ones
  make full use of the SIZE UNITS before bothering with the others
  don't bother with the OTHERSIZE UNITS before you've made full use of the SIZE ones
  when you stow the boxes, the SIZE UNITS are your first port of call
  when you stow the boxes, the OTHERSIZE UNITS take a back seat to the SIZE ones
  the SIZE UNITS, then the OTHERSIZE UNITS
  not the OTHERSIZE UNITS first, the SIZE ones
  let's get this lot put away, doing the SIZE UNITS before all the rest
  let's get this lot put away, saving the OTHERSIZE UNITS for when the SIZE ones are full
  free space on the SIZE UNITS always beats free space anywhere else
  it's too soon for the OTHERSIZE UNITS if the SIZE ones are part empty
  keep feeding cartons to the SIZE UNITS till they're full, and only then go to the others
  keep cartons off the OTHERSIZE UNITS so long as the SIZE ones have vacancies
  other locations come after the SIZE UNITS
  the OTHERSIZE UNITS are next in line after the SIZE UNITS
  empty the floor into storage, concentrating on the SIZE UNITS to begin with
  empty the floor into storage, and put off the OTHERSIZE UNITS until the SIZE ones are finished
  having filled the SIZE UNITS, carry on with whatever else is there
  proceed to the OTHERSIZE UNITS having first filled the SIZE ones
  the boss wants these boxes stored, with the SIZE UNITS filled before anything else is touched
  the boss says no stock on the OTHERSIZE UNITS until the SIZE ones are fully stocked
  SIZE UNITS until full, then any of the others
  OTHERSIZE UNITS only after SIZE UNITS
  stick the boxes on the SIZE UNITS, and when you run out of room there, use the remaining ones
  stick boxes on the OTHERSIZE UNITS just when you can't squeeze more onto the SIZE ones
  the UNITS to fill first are the SIZE ones
  the UNITS that are OTHERSIZE get loaded after those that are SIZE
  put away the inventory, giving precedence to whichever UNITS are SIZE
  put away the inventory. rather than opening with the OTHERSIZE UNITS, fill the SIZE ones first
  leave no space unused on the SIZE UNITS before switching to the others
  switching to the OTHERSIZE UNITS with space unused on the SIZE ones is wrong
  would you store the cases and see to the SIZE UNITS ahead of the rest
  would you store the cases and get to the OTHERSIZE UNITS only when the SIZE ones are sorted
  are the SIZE UNITS full? only then may you use the others
  about to use the OTHERSIZE UNITS? make sure the SIZE ones are full first
  get as many boxes as fit onto the SIZE UNITS, then put the remainder on the rest
  the remainder goes on the OTHERSIZE UNITS after the SIZE ones have taken all they can
  default to the SIZE UNITS for as long as they have capacity
  the OTHERSIZE UNITS are plan b, the SIZE ones are plan a
  house the inbound stock on the SIZE UNITS initially and elsewhere thereafter
  house the inbound stock, deferring the OTHERSIZE UNITS until the SIZE ones are complete
  loading the SIZE UNITS precedes all other loading
  using the OTHERSIZE UNITS requires the SIZE ones to be full
  robot, clear up these boxes and hit the SIZE UNITS first
  robot, clear up these boxes, and prior to the OTHERSIZE UNITS do the SIZE ones
  while the SIZE UNITS can take a box, the others stay empty
  the OTHERSIZE UNITS stay bare while the SIZE ones can take a box
  find a home for every carton, looking at the SIZE UNITS before anywhere else
  find a home for every carton, considering the OTHERSIZE UNITS only after the SIZE ones are taken
  top priority goes to the SIZE UNITS
  the OTHERSIZE UNITS matter less, fill the SIZE ones first
  the freight has to be put away, and the SIZE UNITS head the queue for it
  the freight has to be put away, with the OTHERSIZE UNITS queued behind the SIZE ones
  saturate the SIZE UNITS, then overflow to the rest
  overflow to the OTHERSIZE UNITS once the SIZE ones are saturated
  i'd like the boxes stowed, SIZE UNITS first and the other ones after
  i'd rather you didn't stow anything on the OTHERSIZE UNITS until the SIZE ones are full
  don't go anywhere else before you've finished the SIZE UNITS
  don't break into the OTHERSIZE UNITS with the SIZE ones unfinished
  take the boxes to the SIZE UNITS, diverting to the others when those can't accept more
  take the boxes to storage, where the OTHERSIZE UNITS take over only when the SIZE ones run out
  first pass covers the SIZE UNITS, second pass covers the others
  the OTHERSIZE UNITS are for the second pass, after the SIZE ones
  sort out this pile of cartons and fill each SIZE UNIT before any other
  sort out this pile of cartons. no OTHERSIZE UNIT gets one until every SIZE UNIT is full
  every SIZE UNIT must be full before another one is started
  any OTHERSIZE UNIT comes after every SIZE UNIT
  pack the goods away, always picking the SIZE UNIT when it has a free slot
  pack the goods away, passing by the OTHERSIZE UNIT until the SIZE one is full
  start at the SIZE UNIT and fill it before the others
  ahead of the OTHERSIZE UNIT, load the SIZE one
  put the boxes on the pallets and shelves, filling the SIZE ones first
  put the boxes on the shelves and pallets, but use the OTHERSIZE ones only after the SIZE ones
  to keep the rest free for longer, fill the SIZE UNITS first
  so that the OTHERSIZE UNITS stay free for longer, begin with the SIZE ones
  use all the storage you need for the boxes, just do the SIZE UNITS first
  the OTHERSIZE UNITS will get boxes too, just not before the SIZE ones are full
  the rest of the storage is only for what overflows from the SIZE UNITS
  treat the OTHERSIZE UNITS as spillover, with the SIZE ones filled up front
  stack the cartons away and give the SIZE UNITS all they can hold before the others get any
  stack the cartons away and give the OTHERSIZE UNITS nothing until the SIZE ones are brimming
  site rule for put-away: the SIZE UNITS are always filled first
  site rule for put-away: loading OTHERSIZE UNITS is forbidden while SIZE ones have space
  hey, get those boxes stored and use the SIZE UNITS up first, okay
  before anything else gets a box, the SIZE UNITS should be full
  whatever else is free, the SIZE UNITS are filled first
  however handy the OTHERSIZE UNITS look, the cartons go on the SIZE ones until those are full
said_direction: |
  FROM to TO
  fill from the FROM
  work TOwards
  finish on the TO
  put the boxes away, going from FROM to TO
  stow the cartons, ending at the TO and starting at the FROM
  start with the FROMmost unit and work your way across
  the TOmost unit is filled last
  load the pallets and shelves in order, FROM to TO
  load the shelves and pallets towards the TO, beginning on the FROM
  FROM side first
  TO side last
  clear the floor, filling the storage from the FROM-hand end
  clear the floor and work along the storage towards the TO-hand end
  always use the unit furthest to the FROM that still has room
  don't use a unit until everything to its FROM is full
  when a unit is full, move to the next one on its TO
  store the stock, moving one unit to the TO each time one fills up
  begin at the far FROM and carry on to the far TO
  the far TO comes last, the far FROM first
  put-away runs FROM to TO
  put-away should progress to the TO from the FROM
  could you fill the pallets and shelves starting from the FROM
  could you fill the shelves and pallets so you end up on the TO
  the further FROM a unit is, the sooner it gets filled
  the further TO a unit stands, the later it gets its boxes
  tidy the boxes away in a FROM-to-TO sweep of the storage
  tidy the boxes away, sweeping TOwards across the pallets and shelves
  FROMmost first, TOmost last
  TOmost last, FROMmost first
  get the cartons stored, taking the units one by one from the FROM
  get the cartons stored, taking the units one by one heading TO
  units on the FROM are filled before units on the TO
  units on the TO wait until those on the FROM are full
  i want the storage filled in sequence from the FROM end
  i want the TO end of the storage to be the last to fill
  put everything away. begin on the FROM and don't skip a unit
  put everything away. keep moving TO as the units fill up
  fill direction: FROM to TO
  fill direction is TOwards
  shift the parcels onto the pallets and shelves, FROMmost free spot first
  shift the parcels onto the shelves and pallets, saving the TOmost for the end
  priority goes to whichever unit is furthest FROM
  priority drops as you go TO along the row
  stock the row from its FROM end through to its TO end
  stock the row through to its TO end, setting out from the FROM
  never skip a unit with space on the FROM to load one further TO
  never load a unit on the TO while one further FROM has space
  please put the goods away and let the storage fill up from the FROM
  please put the goods away and let the storage fill up toward the TO
  go down the line of pallets and shelves, FROM to TO
  go down the line of shelves and pallets in the TOward direction
  the first boxes go on the FROMmost unit, the next on its neighbour, and so on
  the last boxes go furthest TO, as you fill the units in turn
  pick up the boxes and load the units in order of position, FROM first
  pick up the boxes and load the units in order of position, TO last
  start FROM, end TO
  end TO, start FROM
  stash the packages, using up the space on the FROM before moving along
  stash the packages, only moving further TO when the current unit is full
  each unit has to be full before the one to its TO is started
  a unit may be started only once its FROM-hand neighbour is full
  do the put-away from the FROM side across to the TO side
  do the put-away so the TO side is reached last
  your starting point is the FROM end of the row
  your finishing point is the TO end of the row
  the boxes need storing, and the order of the units is FROM, middle, TO
  the boxes need storing. TO-hand units come after the middle ones, which come after the FROM-hand ones
  we load FROM to TO in this warehouse
  we always work towards the TO when we load
  move the delivery into storage, FROM-hand units first and then on across
  move the delivery into storage, leaving the TO-hand units until the end
  of the units with room, pick the FROMmost
  of the units with room, the TOmost is always your last choice
  empty the floor onto the shelves and pallets, proceeding from the FROM
  empty the floor onto the pallets and shelves, proceeding to the TO
  don't start on the TO, start on the FROM and go across
  start on the FROM rather than the TO, and take them in order
  let's get these boxes away, FROM end first, one unit after another
  let's get these boxes away, one unit after another until you reach the TO end
  the lorry docks on the FROM, so fill from that side across
  we need the TO side free for as long as possible, so fill towards it
  store the cartons so the full units spread from the FROM to the TO
  store the cartons so the empty space shrinks towards the TO
  sequence the locations FROM to TO
  sequence the locations with the TOmost at the end
  kick off at the FROM edge and fill each pallet or shelf as you come to it
  head for the TO edge, filling each shelf or pallet as you come to it
  nothing goes on a unit if there's a gap further FROM
  nothing goes further TO until the unit you're on is full
  when you stow the stock, take the FROMmost unit, fill it, and repeat
  when you stow the stock, fill a unit, step TO, and repeat
  in order from the FROM, please
  in order towards the TO, please
  pack the boxes away beginning FROMmost and advancing along the row
  pack the boxes away, advancing TOwards unit by unit
  FROM before TO, all the way along
  TO after FROM, all the way along
  robot, put these cases away, working across the storage from your FROM
  robot, put these cases away, working across the storage to your TO
  as you face the units, fill them from FROM to TO
  as you face the units, the one on the TO is last and the one on the FROM is first
  find each box a place, scanning for space from the FROM
  find each box a place, going no further TO than you have to
  once the FROMmost is full, go to the one beside it, and keep going that way
  you get to the TOmost only after all the others have been filled in turn
  house the inbound stock in FROM-to-TO order of location
  house the inbound stock with locations on the TO used later than those on the FROM
  overflow from each unit goes to its neighbour on the TO
  a unit only takes the overflow of the one on its FROM
  stick the boxes on the pallets and shelves, from the FROM onwards
  stick the boxes on the shelves and pallets, gradually making your way TO
  it's FROM to TO today, whatever the type of unit
  pallet or shelf doesn't matter, just fill towards the TO
  clear the bay and fill the storage as it stands, from the FROM wall to the TO wall
  clear the bay, filling towards the TO wall and away from the FROM one
  if two units have room, use the one more to the FROM
  if two units have room, the one more to the TO has to wait
  would you load up the storage with these cartons, FROM side through TO side
  would you load up the storage with these cartons and wind up at the TO side
  the row fills from its FROM end
  the row fills in the direction of its TO end
  sort out this pile of boxes, with the FROMmost storage first in line and the rest in turn
  sort out this pile of boxes, with the TOmost storage at the back of the queue
  FROM-hand units take precedence, all along the row
  TO-hand units always give way to the ones on their FROM
  put the freight away. first the unit on the far FROM, then the second from the FROM, and so forth
  put the freight away. the far TO unit is last, the second from the TO just before it, and so forth
  make one pass along the units, setting off from the FROM
  make one pass along the units, coming out at the TO
  the cartons go onto the pallets and shelves in turn, counting from the FROM
  the cartons go onto the shelves and pallets in turn, concluding with the one on the TO
  leave no free space on your FROM as you move along the units
  before moving TO, fill the unit in front of you
  get the stock off the floor and into storage, FROM first, then centre, then TO
  get the stock off the floor, reaching the TO units only after the FROM and centre ones
  loading commences at the FROM and continues unit by unit
  loading continues unit by unit and terminates at the TO
  time to put the boxes away: open on the FROM, close on the TO
  time to put the boxes away: aim to arrive at the TO, having begun on the FROM
  fill them FROM to TO, no jumping about
  no jumping about, just fill steadily TOwards
  store every box as far to the FROM as there is space
  store the boxes, keeping the TO end empty until the filling gets there
  not from the TO, fill from the FROM
  go FROM to TO when filling, not the other way round
  the supervisor wants the boxes stowed from the FROM-hand side over
  the supervisor wants the boxes stowed over towards the TO-hand side, unit after unit
  which unit first? the FROMmost, then along the row
  which way do you fill? towards the TO
  stack the cartons away, exhausting each location from the FROM onward
  stack the cartons away, shifting TO whenever a location is exhausted
  use up storage starting at the extreme FROM
  the extreme TO is where the filling ends
  hey, put those boxes away and do the units FROM to TO, okay
  hey, put those boxes away and just keep going TO along the units
  until the FROM units are full, the ones further TO stay empty
  the TO units stay empty unless everything FROM of them is full
  allocate incoming boxes to the first open location from the FROM
  allocate incoming boxes to locations in TOward order
  pickers come in from the FROM, so fill that end first and continue across
  the TO end is hardest to reach, so work up to it from the FROM
  put away the inventory, letting the FROMmost unit lead and the others follow in line
  put away the inventory, with each next unit being the one to the TO
  begin FROM and work across
  work across, ending TO
  take the boxes to the storage and fill it progressively, FROM through TO
  take the boxes to the storage, which fills to the TO, starting out on the FROM
  whatever their size, the units are loaded from the FROM
  big or small, the units are loaded in a line towards the TO
