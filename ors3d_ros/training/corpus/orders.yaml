# Model-labelled wordings of goals for boxes, a list for each rule or value of a rule. A rule's line
# can stand alone or beside others, and goals_for_boxes/ has whole sentences. From the order come:
#   HUE, HUE2, HUE3            the rule's colour, and two others
#   LIMIT, PAST, BELOW, PASTTH the height, one more, one less, and the ordinal of PAST
#   KIND, OTHERKIND            pallet or shelf, and with an S their plurals
#   SIZE, OTHERSIZE, UNIT      small or large, and what has that size
#   FROM, TO                   left or right
#   GROUP, PREP                what holds one colour, and "in" or "on"
cartons: |
  boxes
  boxes
  boxes
  boxes
  {cartons|crates|parcels|packages|cases|cardboard boxes|goods|items|stock|cargo}
carton: |
  {box|box|box|box|carton|crate|parcel|package|case|item}
the_lot: |
  the $cartons
  the $cartons
  {all the|all|all of the|these|those|the loose|all the loose|the remaining|all these} $cartons
  {every|each|every loose|every last} $carton
  {everything|the lot|them all|it all|all of it|all of this|the delivery|the load|the shipment|the stuff on the floor}
  the $cartons {on the floor|from the floor|lying around|that are on the ground|that just came in}
  {the|all} {$few|$few} $cartons
few: |
  {five|six|seven|eight|nine|ten|twelve|twenty|8|12|15|30}
both_kinds: |
  the {pallets|skids} {and|or|and the} {shelves|shelves|racks|shelving}
  the {shelves|shelves|racks|shelving} {and|or|and the} pallets
  {pallets and shelves|shelves and pallets|pallets or shelves|shelves or pallets}
  {a pallet or a shelf|a pallet or shelf|a shelf or pallet|any pallet or shelf}
  the {storage units|units|storage|storage spots}
put: |
  {put|put|put|place|move|load|stack|store|get|bring|arrange|stow|set|pile|shift|transfer|organize|sort|carry}
stow: |
  {put away|store|stow|load|stack|stack up|organize|organise|arrange|rearrange|tidy up|clear away|move|sort|sort out|load up|pick up|pack away|place|shift} $the_lot
  {put|get|tidy|clear|pack|stow} $the_lot away
  {put|get|tidy|clear|pack|stow} $the_lot away
  $put $the_lot {on|onto|on to} $both_kinds
  $put $the_lot {on|onto} $both_kinds
  {get|take|clear|move} $the_lot {off the floor|off the ground|into storage}
  get $the_lot {stored|stowed|put away|loaded|stacked|packed away}
  {clear|tidy|clean up} the {floor|warehouse|warehouse floor|bay|aisle}{| of $cartons}
  {load|fill|load up|stock} $both_kinds{| with $the_lot}
  $the_lot {should|must|can} {be put away|be stored|go into storage|come off the floor|go on $both_kinds}
  {i need|i want|we need|i'd like} $the_lot {put away|stored|stowed|off the floor|on $both_kinds}
while_stowing: |
  {when|while} {putting away|storing|stowing|loading|stacking|clearing|moving|placing} $the_lot
  {when|as|while} you {put away|store|stow|load|stack|clear|move|place} $the_lot
  {when|as} you put {things|$the_lot} away
  {for this load|for today|this time|rule for today|new rule|for this job}
stow_only: |
  $put $the_lot {on|onto} {the|the|the|the|a} {KINDS|KINDS|KIND}
  $put $the_lot {on|onto} {the |}KINDS{|| only}
  {load|fill|load up|stock} the KINDS{| with $the_lot}
  $the_lot {should go|must go|go|belong|need to go} {on|onto} the KINDS
  {i need|i want|we need} $the_lot on the KINDS
  get $the_lot off the floor and onto the KINDS
  {using only the KINDS|with just the KINDS}{,|} $stow
  $stow {using only|using just|using nothing but} {the |}KINDS
stow_only_pallet: |
  {palletize|palletise} $the_lot
stow_only_shelf: |
  shelve $the_lot
stow_some: |
  {put away|store|stow|load|stack|move|pick up} {the|only the|just the|all the|all} HUE $cartons{| only}
  put {the|only the|just the} HUE {$cartons|ones} away
  $put {the|only the|just the} HUE $cartons {on|onto} $both_kinds
  {store|move|stack} {the|only the} HUE $cartons and {leave|ignore} the {rest|others}{| where they are}
  {store|move|stack|put away} every HUE $carton
stow_some_only: |
  $put {the|only the|just the|all the|all} HUE $cartons {on|onto} the {KINDS|KIND}
  $put {every|each|the} HUE $carton {on|onto} {the KINDS|a KIND}
  {load|fill} the {KINDS|KIND} with {the |only the }HUE $cartons
only: |
  {use only|only use|use just|stick to|use nothing but} {the |}KINDS
  {KINDS only|only on the KINDS|on the KINDS only|on the KINDS}
  {do not|don't|never} {use|touch|put anything on|load} the OTHERKINDS
  {leave|keep} the OTHERKINDS {empty|alone|free|clear}
  {nothing|no $cartons|not} on the OTHERKINDS
  the OTHERKINDS {are off limits|are out of use|must stay empty|are reserved}
  {ignore|skip|avoid} the OTHERKINDS
heap: |
  {stack|stack|stack|stack|pile|column|tower}
heaps: |
  {stacks|stacks|stacks|stacks|piles|columns|towers}
tiers: |
  {high|high|high|tall|$cartons high|$cartons tall|layers high|levels high|tiers high|layers|levels|tiers|deep}
dont: |
  {do not|don't|don't|never}
ensure: |
  {make sure|ensure|see to it that|make sure that|be sure|take care that|check that}
spot: |
  {spot|spot|space|cell|slot|position|place|square}
spots: |
  {spots|spots|spaces|cells|slots|positions|places|squares}
height: |
  {at most|no more than|up to|a maximum of|max|not more than|only|maximum|never more than} LIMIT $tiers
  LIMIT $tiers{| at most| max| at the most| tops| and no more| maximum| is the limit| is the most allowed| or less| and no higher}
  $dont {stack|pile|go|build|stack them|stack anything|pile them} {higher than|more than|above|over|past|beyond|taller than} LIMIT{| $tiers| $cartons}
  {no|not one} $heap {may|should|can|is to|is allowed to} {be higher than|be taller than|exceed|have more than|go above|go over|hold more than|end up taller than} LIMIT{| $cartons| layers}
  {keep|hold|limit|cap|restrict} {the $heaps|$heaps|each $heap|every $heap|the height|stack height|the stacking|it} {to|at|to at most|to a maximum of} LIMIT{| $cartons| $tiers}
  {keeping|limiting|capping} {the $heaps|each $heap|the height} {to|at} LIMIT{| $cartons| $tiers}
  {the |}{height limit|maximum height|max height|stack limit|stacking limit|maximum stack height|cap|height cap|ceiling|limit}{ is|:| of|} LIMIT{| $cartons| layers| per $heap}
  with a {height limit|maximum height|limit|cap} of LIMIT{| $cartons| layers}
  in $heaps of {|at most |no more than |up to }LIMIT{| or fewer}
  {at most|no more than|max|up to|only} LIMIT {|$cartons }{per|in a|to a|in each|in any|in any one} {$heap|$spot}
  {$heaps|the $heaps|a $heap} {must not|can't|cannot|shouldn't|may not} {exceed|be over|go past|be higher than|be more than|get taller than} LIMIT{| $cartons| $tiers}
  {$heaps|the $heaps|you} {can|may} {be|go|reach|get} {|up to }LIMIT $tiers{|, but no higher|, no more}
  {nothing|no $heap|no $heaps} {higher than|taller than|above|over} LIMIT{| $cartons| $tiers}
  without {going over|exceeding|stacking above|going higher than|stacking more than} LIMIT{| $cartons| $tiers}
  stop {each $heap |stacking |}{at|after} LIMIT{| $cartons| $tiers}
  {once|when} a $heap {is LIMIT high|has LIMIT $cartons|reaches LIMIT}{,|} {it is full|add no more|nothing else goes on it|leave it}
  {fewer than|less than|under} PAST {$tiers|per $heap|$cartons per $heap}
  LIMIT {$tiers|$cartons per $heap} is {fine|ok|allowed}{,| but} PAST is {not|too many|too high}
  {PAST high is too much|never reach PAST high|no $heaps of PAST or more}
height_1: |
  {no stacking|no stacking at all|no stacking allowed|no $heaps|without stacking|without any stacking|unstacked|single layer|single layer only|one layer only|flat}{|| them| anything| whatsoever}
  $dont {stack|pile}{| them| anything| any| the $cartons| at all| them up}
  $dont {put|place|set} {a|one|any} $carton on{| top of} {another|another one|another $carton|any other}
  {in|as|keep it to|keep to|use only|stick to|just} {a single|one|one flat|a single flat} {layer|level|tier}
  {nothing|no $carton} {goes|may go|sits|should sit|is to be put|gets stacked|should be stacked} on{| top of} {anything else|another|another $carton|each other}
  stacking is {not allowed|forbidden|prohibited|not permitted|out|banned}
  {they|these|the $cartons} {can't|cannot|must not|may not} be stacked{| at all}
  {one|just one|a single|only one} $carton {per|in each|on each} $spot
  {each|every} $carton {gets|needs|has} its own $spot{|, with nothing on top}
  {lay|keep} {them|everything} {flat|side by side}{|, never on top of each other}
  {no|never a} {second layer|second level|double stacking}
height_2: |
  {double stack|double-stack|double stacking|double-stacked} {at most|at the most|only|max|is the limit}
  {no|never a|without a|don't start a|don't add a} third {layer|level|tier|$carton on any $heap}
  {no|don't|never} triple {stacking|stack}
  in pairs{| at most}
  {at most|no more than|only} one $carton on top of {another|each bottom $carton}
height_3: |
  {triple stack|triple-stack|triple stacking} {at most|at the most|max|is the limit}
  {no|never a|without a|don't start a|don't add a} fourth {layer|level|tier|$carton on any $heap}
hued: |
  {the |the |all the |all |}HUE {$cartons|$cartons|ones}
  {HUE|HUE|the HUEs|HUEs|anything HUE|everything HUE|every HUE $carton|the HUE stuff|whatever is HUE}
the_others: |
  the {rest|others|other colors|other colours|remaining colors|other $cartons|remaining $cartons}
  {anything else|everything else|any other color|any other colour|any others|any other $carton}
first_colour: |
  $hued first
  $hued first{,|} {then|and then|followed by} $the_others
  {start|begin|starting|beginning|start off|lead|kick off|leading} with $hued{||, then do $the_others}
  {do|move|take|load|handle|place|pick|store|deal with|grab|clear|stack|put away|get|pick up} $hued {first|before $the_others|ahead of $the_others|first of all}
  {doing|moving|taking|handling} $hued {first|before $the_others}
  $hued {go|goes|come|comes|should go|must go|has to go|need to be moved|must be stored|get put away} {first|before $the_others|ahead of $the_others}
  {prioritize|prioritise|give priority to|priority on|priority goes to|prioritizing|with priority for|top priority is|give precedence to|first priority:} $hued
  $hued {has|have|takes|take|gets|get} {priority|top priority|precedence|first priority}{| over $the_others}
  $hued {is|are} {urgent|the priority|a rush order|most urgent}{|, so do those first|, so they go first}
  $dont {touch|move|pick up|start on} $the_others {until|before|till} $hued {are|is|have been} {done|stored|put away|moved|off the floor|gone}
  $the_others {can wait|must wait|wait|only go|come only} {until|after} $hued{| are done| are stored}
  {only after|once|after} $hued {are|is} {done|stored|put away|placed}{,|} {move|do|go on to|handle} $the_others
  before {you touch |moving |}$the_others{,|} {move|do|store|finish} $hued
  {finish|clear|finish off|get through} $hued before {moving on|you touch $the_others|starting on $the_others}
  first{| of all|,} {|do |move }$hued{||, then $the_others|, afterwards $the_others}
  $hued before $the_others
  {leave|save} $the_others {until|till|for} after $hued
  as long as {there is a|there's a|any} HUE $carton {left|on the floor}{,|} {take|pick|move} {that|it|that one}{| next}
  the first {ones|$cartons|color|colour} {to go|to move|you move} {should be|must be|is|are} $hued
  get $hued {out of the way|done|off the floor} first
first_and_second: |
  $hued first{,|} {then|and then|followed by|next} {HUE2|the HUE2 ones|the HUE2 $cartons}
  {start|begin|starting} with $hued{,|} {then|and then|then do|followed by} {HUE2|the HUE2 ones}
  {|do |move }$hued before {HUE2|the HUE2 ones}
  HUE first{,| and} HUE2 second
  {HUE2|the HUE2 ones} after $hued
all_three: |
  {|first |start with |do |in the order }HUE{,|} then HUE2{,|} {then|and then|and finally|and last} HUE3
  HUE first{,|} {then HUE2|HUE2 second|HUE2 next}{,| and} HUE3 last
  {in the order|in this order:|color order:|the order is} HUE, HUE2{,| and} HUE3
last_colour: |
  $hued {last|at the end|go last|come last|after $the_others}
  {leave|save|keep|leaving|saving} $hued {for last|until last|till the end|until the end|to the end}
  {do|move|take|load|handle} $hued {last|at the very end|after $the_others}
  {finish|end|ending|finishing} with $hued
  $the_others before $hued
full: |
  {full|full|filled|filled up|completely full|at capacity|maxed out|used up|fully loaded|out of room|out of space|packed}
fill: |
  {fill|fill|fill up|use|use up|load|load up|max out|exhaust|pack|finish|stock|completely fill}
first_kind: |
  {the |}KINDS first{||, then {the |}OTHERKINDS|, OTHERKINDS {second|after|last|later|afterwards|after that}}
  $fill {the|the|all the|every spot on the} KINDS {first|before the OTHERKINDS|before using the OTHERKINDS|before you touch the OTHERKINDS|before any OTHERKIND|before moving on to the OTHERKINDS|before anything goes on a OTHERKIND|ahead of the OTHERKINDS}
  {filling|using|loading|using up} the KINDS {first|before the OTHERKINDS}
  {start|begin|starting|beginning} {with|on|at|by filling} the KINDS{||, then {use|move to|go on to|switch to} the OTHERKINDS}
  {prefer|prioritize|prioritise|favor|favour|preferring|give priority to} {the |}{KINDS|KIND space}{| over the OTHERKINDS| over OTHERKIND space}
  {the |}KINDS {have|take|get} {priority|precedence|preference}{| over the OTHERKINDS}
  {the |}KINDS {come|go|get filled|should be filled|must be full|are to be loaded|need to be used up} {first|before the OTHERKINDS|before any OTHERKIND is used}
  {only use|only go to|only load|only switch to|use} {the OTHERKINDS|a OTHERKIND} {once|when|after|if|only once|only when|only if} {the|all the} KINDS are $full
  $dont {use|touch|load|start on|put anything on} {the OTHERKINDS|a OTHERKIND|any OTHERKIND} {until|unless|before|till} {the KINDS are|every KIND is|all KINDS are} $full
  $dont {use|touch|put anything on} {the OTHERKINDS|a OTHERKIND} {while|as long as|if} {there is|there's} {|still }{room|space|a free $spot} on {the KINDS|a KIND}
  {nothing|no $carton} {goes |should go |}on {the OTHERKINDS|a OTHERKIND} {until the KINDS are $full|while a KIND {|still }has {room|space}}
  {the |}OTHERKINDS {are|are only|are just|only as} {for overflow|the overflow|a last resort|the fallback|the backup|the second choice|for what does not fit on the KINDS}
  {the |}KINDS are {the|your|our} {first choice|priority|preferred place}
  {overflow|the overflow|whatever is left|what doesn't fit|the rest|anything left over|the remainder} {goes|can go|goes only} {on|onto|to} the OTHERKINDS{||, once the KINDS are $full}
  {as many as possible|as much as fits|all you can|as many as will fit} on the KINDS{,| and} {the rest|the remainder|what is left} on the OTHERKINDS
  {leave|save|keep} the OTHERKINDS {for last|until last|empty until the KINDS are $full|empty as long as possible}
  {the |}OTHERKINDS {last|come last|after the KINDS|come second|can wait}
  {the |}KINDS before {the |}OTHERKINDS
  {once|when|after} the KINDS are $full{,|} {move on to|use|switch to|continue on} the OTHERKINDS
  before {using|you use|you touch|loading} {the OTHERKINDS|any OTHERKIND}{,|} $fill the KINDS
  {if|as long as|while} {a KIND has room|there is KIND space|there is room on a KIND}{,|} {use it|put it there|that is where they go}{|, otherwise use a OTHERKIND}
  on the KINDS {if possible|where possible|until they are $full|while there is room}{,| and} {otherwise|then|else} {|on }the OTHERKINDS
places: |
  {units|storage units|storage|pallets and shelves|shelves and pallets|pallets or shelves|pallets and racks}
place_one: |
  {unit|storage unit|pallet or shelf|pallet or shelf|shelf or pallet|pallet and shelf|pallet or rack}
first_size: |
  {the |}SIZE UNITS first{||, then the OTHERSIZE ones|, OTHERSIZE ones {after|last|later|afterwards}}
  $fill {the|all the} SIZE {UNITS|UNIT} {first|before the OTHERSIZE ones|before the others|before anything else|before using the OTHERSIZE UNITS|before moving on to the rest|before any OTHERSIZE one|ahead of the rest}
  {filling|using|loading} the SIZE UNITS {first|before the OTHERSIZE ones}
  {start|begin|starting|beginning} {with|on|at|by filling} the SIZE {UNITS|UNIT}{||, then {use|move to|go on to} the {OTHERSIZE ones|rest|others}}
  {prefer|prioritize|prioritise|favor|give priority to|priority goes to} {the |}SIZE UNITS{| over the OTHERSIZE ones}
  {the |}SIZE UNITS {have|take|get} {priority|precedence|preference}{| over the OTHERSIZE ones| over everything else}
  {the |}SIZE UNITS {come|go|get filled|should be filled|must be full|get loaded} {first|before the OTHERSIZE ones|before the rest|before anything else is used}
  {only use|only go to|only load|use} the {OTHERSIZE UNITS|others|rest} {once|when|after|if|only when} the SIZE UNITS are $full
  {only use|only go to|only load} the OTHERSIZE UNITS {once|when|after|if} the SIZE ones are $full
  $dont {use|touch|load|start on} {the OTHERSIZE UNITS|a OTHERSIZE UNIT} {until|unless|before} the SIZE ones are $full
  $dont {use|put anything on} {anything else|any other spot|a OTHERSIZE one} {while a SIZE UNIT has room|until the SIZE UNITS are $full}
  {leave|save} the OTHERSIZE UNITS {for last|until the SIZE ones are $full|for later and fill the SIZE ones now}
  {the |}SIZE UNITS before {the |}OTHERSIZE {ones|UNITS}
  {go|work|fill the UNITS} from {the |}SIZE {|UNITS }to {the |}OTHERSIZE{| ones}
  {the |}SIZE UNITS are {the|your} {first choice|priority}
  whichever UNIT is {|the }SIZE {gets filled|goes|comes} first
  before {anything else|using the OTHERSIZE ones}{,|} $fill the SIZE UNITS
size_small: |
  {small|small|small|smaller|smaller|smallest|little|compact|2x2|short|narrow}
size_large: |
  {large|large|big|big|larger|bigger|largest|biggest|2x3|long|wide}
at_from: |
  {the FROM|the FROM|the far FROM|the FROM side|the FROM end|the FROM-hand side|the FROM-hand end|your FROM}
direction: |
  {|from }FROM to TO
  {work|go|fill|load|working|going|filling|proceed|move|sweep|fill them|moving|loading} {|from }FROM{ to |-to-}TO
  {fill|load|use|filling|work through} the $places {|in order |one by one }{|from }FROM to TO
  in {|a }FROM{ to |-to-}TO {order|sequence|direction}
  {start|begin|starting|beginning} {on|at|from} $at_from{||, ending on the TO| and {work|move|go|head|work your way|continue|progress} {TO|TOward|TOwards|to the TO|across|toward the TO|over to the TO}| and {finish|end} {on|at} the TO}
  {start|begin|starting} {with|at|on} the {FROMmost|FROM-most|FROM-hand|FROM} {$place_one|one}{| and {work|move|go|continue} {TO|to the TO|across|along}}
  {the |}FROMmost {$place_one|one|$places} first{||, TOmost last|, then the next one to the TO|, and so on}
  {always |}{use|fill|pick|choose} the {FROMmost $place_one|$place_one furthest to the FROM|$place_one farthest FROM}{| that has room| with space| first}
  $fill the {FROM side|$places on the FROM|FROM-hand $places} {first|before the TO|before those on the TO|before the ones to their TO}
  {the |}{$places|ones} on the FROM {get filled|come|go|should be full} {first|before those on the TO}
  {the |}FROM {side |}{first|before TO|comes first|has priority}{||, TO side last}
  {work|working|move|moving|go} {your way |}{TOward|TOwards|toward the TO|to the TO}{| from $at_from}
  {the fill order|the order|loading order|direction}{ is|:} FROM to TO
  the TOmost $place_one {comes last|last|is filled last}
  $dont {use|start} a $place_one until {everything|the one|all those} {to|on} its FROM {is|are} $full
  from $at_from {|over |across }to the TO
stacking_last: |
  {only stack|stack only|stack them only|only pile them up|only start stacking|only go up|only build upward|only put one on another|only double up} {when|if|once|after} $no_room
  $dont {stack|start stacking|stack anything|pile them up|put one $carton on another|go up a level|start a second layer|build upwards|double up} {until|unless|before} $no_room
  {no stacking|nothing gets stacked|no second layer|nothing goes on top|hold off on stacking|avoid stacking} {until|unless|till} $no_room
  {no stacking|$dont stack|avoid stacking|$dont put a $carton on another} {while|as long as|if|when} $room_left
  {use|fill|use up|take|occupy|exhaust} {all the|every|all|each} {empty|free|open|vacant|available} {$spots|$spot|floor level space} {first|before stacking|before you stack|before you start stacking|before piling up|before going up|first, and only then stack|before putting any $carton on another}
  {stacking is|stack only as|stack as|treat stacking as|stacking only as} {a|the} last resort
  {avoid stacking|try not to stack|minimize stacking|keep stacking to a minimum} {if you can|where possible|as long as possible|for as long as you can|unless you have to}
  {stack|stacking} only {if|when|where} {necessary|you have to|you must|needed|unavoidable|there is no other choice}
  {spread|lay} {them|the $cartons|everything} out {first|before stacking|flat first|in one layer first}{||, then stack|, and stack later}
  {fill|finish|complete|cover} the {whole |entire |}{bottom|first|base|ground|lowest} {layer|level} {everywhere |}{first|before stacking|before starting a second|before going up}
  {prefer|favor|always choose|always take} {empty $spots|an empty $spot|a free $spot|open $spots} {over|to|rather than} {stacking|the top of a $carton|a $heap}
  {empty|free|open} $spots {first|come first|before $heaps|take priority}{||, stacking last|, $heaps later}
  {go wide before you go high|go out before you go up|breadth before height|spread out rather than up}
  {if|as long as|while} $room_left{,|} {use it|use that|take it} {instead of stacking|rather than stacking|and don't stack}
  {when|once|if} $no_room{,|} {you may stack|start stacking|stacking is fine}{|, but not before}
  stacking is {allowed|ok|fine|permitted} only {when|once|if|after} $no_room
no_room: |
  {there is|there's} no {|other }{free|empty|open|vacant} {$spot|room}{| left| anywhere}
  {all|all the|the} {free |empty |open |}$spots are {taken|full|used|gone|filled|occupied|used up}
  {every|each} {|empty |single }$spot {is taken|is occupied|has a $carton|is used|has something in it}
  you {run|have run|are} out of {room|space|empty $spots|free $spots}
  {nothing else is free|nowhere else is left|there is nowhere else to put them|no empty $spot remains|the bottom layer is full|you have no choice|you have to}
room_left: |
  {there is|there's} {|still }{a free|an empty|an open} $spot{| left| somewhere}
  {any|a} $spot is {|still }{free|empty|open|vacant}
  {empty|free} $spots {remain|are left|are available}
another_heap: |
  {another|the next|a new one|a new $heap|another $heap|the next one|the next $heap|a fresh $heap}
stacking_finish: |
  {finish|complete|top off|fill|max out|finish off|fill up|top up} {each|one|a|every|the current} $heap {|completely |fully }before {starting|you start|beginning|you begin|moving to|moving on to|opening|you open} $another_heap
  {finishing|completing|topping off} {each|one|every} $heap {first|before the next|before starting $another_heap|before moving on}
  {|build |work on |do |go |fill }one $heap at a time{||, all the way up|, to full height}
  {build|take|stack|bring|pile} {each|every|one} $heap {to full height|all the way up|to the top|as high as it goes|up to the maximum} {first|before starting $another_heap|before moving on|and then start $another_heap}
  $dont {start|begin|open} {a new|another|a second|the next} $heap {until|before|unless|till} the {current|last|previous|first} {one|$heap} is {$full|finished|complete|done|at full height|topped out}
  {no new $heaps|$dont start $another_heap|$dont use an empty $spot} {while|if|as long as} {one|a $heap|another|an existing $heap} is {|still }{unfinished|incomplete|half built|not full|open|short}
  {only start|start|only begin|only open} {a new|another|the next} $heap {once|when|after|only when|only after} the {current|last|previous} one is {$full|finished|complete|done}
  {keep adding to|keep stacking on|stay on|stick with|keep building|stay with|keep piling onto} {the same|one|the current} {$heap|$spot} until {it is|it's} {$full|finished|complete|done}{||, then move on}
  {once|if|when} you{| have|'ve} {start|started|begun} a $heap{,|} {finish it|complete it|see it through|fill it up}{| first| before the next}
  {$dont leave|no|avoid|without leaving} {half-finished|partial|unfinished|incomplete|half-built} $heaps{| behind| as you go}
  {always |}{add to|prefer|top up|complete} {existing|started|begun|unfinished|partial} $heaps {first|before using empty $spots|rather than starting new ones|over empty $spots}
  {go up before you go out|build upward first|height before breadth|stack up before spreading out|go vertical first|$heap by $heap}
  {each|a|every} $heap {must|should|has to} be {complete|finished|$full} before {the next one starts|another is begun|you start $another_heap}
  {only|never more than} one {unfinished|open|incomplete} $heap at {a|any} time
hue_word: |
  {color|colour}
one_hue: |
  {one|a single|just one|only one|the same} $hue_word
same_colour: |
  {one|a single|only one|just one} $hue_word {per|to a|for each|PREP each|PREP any} GROUP
  {each|every} GROUP {should be|must be|is|has to be|stays|should hold|holds|gets|may contain|must contain|carries|takes|should have|is for|ends up with} {|only |all |$cartons of }$one_hue{| only}
  {$dont mix|no mixing|no mixed|avoid mixing|without mixing|$dont combine|no mixing of|no different} {$hue_words|$hue_words|different $hue_words} PREP {a|the same|any|one|a single} GROUP
  {no|avoid|$dont make|i don't want any} {mixed|mixed-$hue_word|multicolored|multi-coloured|two-tone} GROUPS
  {keep|make|keeping} {each GROUP|every GROUP|the GROUPS|GROUPS} {$one_hue|to $one_hue|monochrome|uniform in $hue_word|single-$hue_word|$hue_word-pure|$hue_word matched}
  {single-$hue_word|same-$hue_word|one-$hue_word|monochrome} GROUPS{| only}
  {all the |all |}$cartons PREP {a|the same|any one|each|a given} GROUP {must|should|have to|need to} {be the same $hue_word|match in $hue_word|share a $hue_word|match|be of one $hue_word}
  {give each $hue_word|each $hue_word gets|each $hue_word has|every $hue_word needs|each $hue_word PREP} its own {GROUP|GROUPS}
  {separate|different|dedicated} GROUPS for {each $hue_word|different $hue_words|red, blue and yellow}
  {no|not one} GROUP {may|should|can} {have|hold|contain|end up with|mix|carry} {more than one $hue_word|two $hue_words|two different $hue_words|mixed $hue_words}
  {different $hue_words|two $hue_words|red, blue and yellow} {must not|can't|never|should never|may not} {share a|be PREP the same|go PREP the same|end up PREP one} GROUP
  {sort|group|separate|sorted|grouped} by $hue_word{,|:} {one|one $hue_word} per GROUP
  {dedicate|reserve|assign|devote} {each|every} GROUP {to|for} $one_hue
  $ensure {each|every} GROUP {is|has|holds|contains} {only |}$one_hue
hue_words: |
  {colors|colours}
same_colour_stack: |
  {only stack|stack only|only pile} {$cartons of the same $hue_word|matching $hue_words|like $hue_words|same-$hue_word $cartons}{| together| on each other| on top of each other}
  {a|each} $carton {may|can|should} only {go|sit|be put|be stacked|rest} on{| top of} {one|a $carton|another} of {the same|its own} $hue_word
  $dont {put|stack|place} {a $carton|one $hue_word|anything} on{| top of} {a different $hue_word|another $hue_word|one of a different $hue_word}
  {|stack }red on red{,|} blue on blue{|, yellow on yellow| and so on}
  {stack|pile|stacked|stack them} {by $hue_word|like on like|like with like}
  {whatever|what} {goes|you put} on{| top of} a $carton {must|has to} {match its|be the same} $hue_word
  {match|matching} $hue_words {when stacking|when you stack|vertically|from top to bottom}
same_colour_unit: |
  {sort|group|separate|sorted|grouped|segregate|segregated} {|them }by $hue_word
  {keep|keeping} {the |}$hue_words {apart|separate|on separate $places}
  {once|if} a $place_one has {a|one} $hue_word{| on it}{,|} only that $hue_word {goes|may go} {there|on it}
  {a|the} whole $place_one {is|must be|for} $one_hue{|, not just each $heap}
at_hand: |
  {accessible|accessible|reachable|within reach|easy to reach|easy to get at|easy to grab|on top|uncovered|exposed|available|unblocked|pickable|at the top|easy to get to|unburied|free to pick|retrievable}
reachable: |
  {keep|leave|keeping|leaving} $hued $at_hand
  {keep|leave} $hued $at_hand{,|:} {no other $hue_word on top|nothing else on them|don't cover them|we need them soon}
  $hued {must|should|has to|have to|need to|needs to} {stay|remain|be|be kept|end up|be left} $at_hand{| at all times| afterwards}
  {$ensure|so that|so} $hued {stay|stays|remain|are|is|are still} $at_hand
  {$dont bury|$dont cover|$dont block|avoid burying|without burying|without covering|without blocking|$dont trap|$dont hide} $hued{| under other $hue_words| with other $hue_words| under the others}
  $dont {put|stack|place|set|pile} {other $hue_words|another $hue_word|any other $hue_word|a different $hue_word|the others|anything else} {on|on top of|over|above} $hued
  {no other $hue_word|nothing else|no other $cartons|nothing but HUE|only HUE} {goes |may go |may sit |can be stacked |}{on|on top of|above} $hued
  $hued {must not|can't|should never|may not|mustn't} {be buried|get covered|be blocked|end up underneath|be under other $hue_words|get trapped|have other $hue_words on top|sit beneath another $hue_word}{| by other $hue_words|}
  {i|we|the pickers|the night shift} {need|will need|want|have} to {be able to |}{get at|reach|get to|grab|access|pull} $hued {later|easily|afterwards|without digging|without moving the others|without unstacking}
  $hued {ship|go out|get picked up|are needed} {soon|first|next|tomorrow|first thing}, so {keep them $at_hand|don't bury them|don't cover them}
  {maintain|preserve|keep|with} {|easy |clear }access to $hued
to_begin: |
  {please|can you|could you|robot,|ok,|hey,|i need you to|i'd like you to|go ahead and}
by_the_way: |
  {please|thanks|thank you|ok|if you would|when you can|carefully|neatly|right now|today|before lunch|for me|take your time|the truck comes at five|they are fragile|it's a mess in here|one box at a time|as usual|and tell me when you are done|mind the cones|watch out for the barrels}
anyhow: |
  {any way you like|wherever they fit|in any order|anywhere is fine|the order doesn't matter|no special rules|however you want|color doesn't matter|mixing colors is fine|stacking is fine|wherever there is room|i don't care how}
unknown_rule: |
  {the |}{heaviest|lightest|heavy|light|biggest|smallest|oldest|newest|fragile|damaged|open|empty|full|labelled|wet|big|small|large|nearest} {$cartons|ones} {first|last|at the bottom|on top|go on the shelves|on the left}
  {sorted |sort them |in order |grouped |}by {weight|size|label|barcode|customer|date|expiry date|destination|order number|supplier|serial number|value|contents|sku}
  {in alphabetical order|in a pyramid|in a circle|in a checkerboard pattern|with alternating $hue_words|upside down|on their sides|in a brick pattern|in rainbow order}
  with {the |}{labels|barcodes|arrows|logos} facing {out|up|the aisle|forward}
  HUE {$cartons |ones |}{on|go on|onto} the {KINDS|FROM KIND|first KIND}{,| and} {HUE2|the rest|the HUE2 ones} on the {OTHERKINDS|TO one|other one}
  $hued {at the bottom|on the bottom|underneath|on the FROM|in the middle|next to HUE2|under HUE2|away from HUE2}
  {front to back|back to front|from the door inwards|nearest the door first|top shelf first|bottom shelf first|top to bottom|clockwise}
  {the same number|an equal number|equal weight|exactly LIMIT $cartons|at most {50|200} kilos} on {each|every} {KIND|unit}
  {spread|split|distribute|balance} {them|the load|the weight} evenly{| between the KINDS}
  {leave|keep} {one KIND empty|a gap between them|the top shelf free|LIMIT $cartons on the floor}
  {except|apart from|but not|but leave|skip} {$hued|the damaged ones|the heavy ones}
  at least LIMIT high
unknown_job: |
  {unload|empty|clear|unstack|depalletize|strip|break down} the {KINDS|KIND}{| onto the floor| and put the $cartons on the floor}
  {take|get|move|lift|bring} {$the_lot|$hued} {off|down from|out of} the {KINDS|KIND}{| and onto the floor}
  {put|move|carry|take|bring|load|line up} {$the_lot|$hued} {on the floor|by the door|in the truck|into the van|to the loading dock|outside|on the conveyor|in the corner|along the wall|on the table|to me|in the bin}
  {move|put|store|stack} {only |just |}{LIMIT|half|half of the|some|a few|LIMIT of the} $cartons{| on the KINDS}
  {swap|exchange} the HUE {and|$carton with the} HUE2 {$cartons|one}
not_stowing: |
  {open|label|tape up|weigh|scan|count|paint|flatten|wrap|inspect|photograph|recycle|unpack|seal|order more} {the|all the|the HUE} $cartons
  {how many|which} {|HUE }$cartons are {there|on the KINDS|left|on the floor}
  {where|what} is {the|in the} {HUE $carton|KIND|biggest $carton|forklift}
  {is|are} the {KIND|KINDS|$cartons} {full|empty|heavy|ready|stable}
  {dust|wipe|clean|repair|paint|assemble|measure|move|sweep under|build|fix} the {KINDS|KIND|top shelf|bookshelf}{| first| from FROM to TO}
  {put|stack|place|arrange|store|sort|move|load} the {|HUE }{books|plates|chairs|towels|cups|shoes|dishes|bottles|toys|barrels|cones|pillows|files|tires|jars|clothes|coins} {on the KINDS|on the shelf|away|LIMIT high|by $hue_word|from FROM to TO|in the cupboard|in the box|first}
  {check|empty|open|clean|tick|reset} the {mailbox|mail box|fuse box|litter box|lunch box|toolbox|inbox|box on the form}
  {sweep|mop|vacuum|wash} the {floor|warehouse floor|aisle}
  {hello|hi there|good morning|thanks|thank you|stop|never mind|yes|no|help|test|asdf qwerty|what can you do|tell me a joke|how are you|what time is it|go to the charger|turn FROM|drive forward LIMIT meters|play some music|my favorite color is HUE|it is cold in here|i like boxing|follow me|call the supervisor|book a meeting room|what's the weather like}
