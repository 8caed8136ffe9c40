# Model-labelled wordings of what people ask about a room, a list for each Intent.
# THE is an object, perhaps with its place; OTHER is a second one. BARE, ONE and MANY are a bare
# name, one with "a", and a plural. REL is the relation asked for, and BACK its inverse.
ask_find: |
  {which|what} BARE is $placed
  which {|of the }MANY is $placed
  which one is $placed{,|:} ONE
  {show me|find|point to|point out|highlight|locate|mark|pick out} THE
  {can|could} you {show me|find|point at|highlight} THE
  {i need|i am looking for|i'm after|take me to} THE
  which is THE
  which BARE is the $rank one
  which BARE {sits|stands|can be found} $placed
  which BARE has $some [holding:on it]
  THE {sits|stands|rests|is set|is nestled|is tucked|resides|awaits|can be found} $placed{|, $flourish}
  $placed{,|} {sits|stands|you will find|lies|there is} ONE{|, $flourish}
  ONE{|, $flourish,} {is positioned|is situated|stands} $placed{| and $placed}
  ONE {is accompanied by|is paired with|is flanked by|sits with|keeps company with|adjoins} $mark
  THE {boasts|features|sports|has|comes with} a $looks {finish|surface|frame|design|top}
  THE{,|} which is $placed{,|} is {$hue|$size|$shape}
  the [landmark:$room] {has|features|holds|includes} ONE{|, which is} $placed
flourish: |
  {ready|waiting} {for use|to be used|for you|to serve}
  {adding|lending|bringing} a touch of {color|warmth|style|charm}{| to the room}
  {offering|providing} {ample storage|a place to sit|comfort|light|a handy surface}
  {perfect|ideal|handy} for {reading|work|storage|guests}
  with its {sleek|smooth|worn|glossy} {finish|lines|surface}
ask_all: |
  {|show me |find |highlight |mark |list |point out }{all|all the|all of the|all the|the} MANY
  {|show me |find |highlight |mark }{all|all the|the} MANY $placed
  {|show me |find |highlight }{every|each} BARE{| $placed}
  {|show me |find |i want }[the] SEVERAL{|| $placed}
  {|show me |find }both {|of }{|the }MANY{| $placed}
  MANY{| $placed}
  which MANY are $placed
  what MANY {are there|can you see|do you see|are here}
  {can|could} you {show me|find|mark|segment|detect} {all |}the MANY{| $placed}
  {detect|segment|find|locate} {any|all} MANY {in the room|in the scene|you can see|here}
  there are SEVERAL $placed
  {a pair|a couple|a row|a set|a group} of MANY {|is |are |sits }$placed
  show {me |}{them|those|these} all
ask_list: |
  what {is|'s} {in|inside} {the|this} {room|scene|place|$room}
  what {can|do} you see{| here| around you| in here| in the room}
  list {everything|all objects|all the objects|the objects|every object|the furniture|all the things|what you see}{| in the room| here| you can see}
  {show me|find|detect|name|label|segment|mark} {everything|all objects|all the things|every item}{| in the room| in the scene}
  {everything|all objects|all the objects|all things|every object}{| in the room| here}
  what {objects|things|items} {are there|are here|are in the room|have you found|can you see}
  {describe|tell me about|summarize|give me an overview of} {the|this} {room|scene|space}
  {give me|make|take} an inventory{| of the room}
  what have {we|you} got {here|in here}
  what {is|'s} {here|around|around you|in here}
  what does {the|this} {room|scene} {contain|have in it|look like}
  how many {objects|things|items} {are there|do you see|are in the room}
ask_count: |
  how many MANY{| are there| are here| do you see| can you see| are in the room| are there in the $room}
  how many MANY {are|are there|sit|stand|can be seen|are placed} $placed
  how many MANY $placed{| are there}
  how many MANY [near:surround] $mark
  how many MANY does $mark have{| around it}
  count {the|all the|all} MANY{| $placed}
  {what is|what's|tell me|give me} the {number|count|total number} of MANY{| $placed}
  {tell me|do you know|can you tell me} how many MANY {there are|we have|are $placed}
  $mark {has|is surrounded by} how many MANY
  there are how many MANY{| $placed}
  how many {of [them]|of [those]|of [these]} {are there|do you see|are $placed}
  number of MANY{| $placed}
  how many MANY {do we have|have we got|does the room have}
ask_exists: |
  is there {ONE|ONE|any BARE}{| here| in the room| anywhere| in this $room}
  is there ONE $placed
  are there {any |}MANY{| here| in the room| $placed}
  {do|can} you see {ONE|any MANY}{| $placed| anywhere}
  {do we have|have we got|does the room have|does this place have} {ONE|any MANY}
  {have you seen|did you find|did you spot|have you found} {ONE|THE}
  is {[the $thing]|[it]|[this]|[my $portable]} $placed
  {tell me|check|i wonder} {if|whether} there is ONE{| $placed}
  any MANY {around|here|$placed}
  does $mark have ONE [on:on it]
  is THE {here|in the room|in sight|visible}
  there is ONE {here|$placed}, {isn't there|right}
ask_where: |
  where is THE
  where is THE {located|placed|positioned|found|situated|sitting|standing|kept|mounted|hanging}{|| in the room}
  where's THE
  where are {the MANY|the MANY $placed|[they]}{| located| kept}
  where {does|do} THE {sit|stand|hang|go|lie|rest}
  where {can|do|would|will} {i|you|one} find {THE|ONE}
  where can THE be {found|seen}
  where did i {put|leave} THE
  {in|on|at} {what|which} {part|area|corner|side|end} of the {room|$room} is THE{| located}
  THE is {where|located where|in what place|in which part of the room}
  {tell me|do you know|can you say} where THE is
  what is the {location|position|place} of THE
  whereabouts is THE
  where in the {room|$room} is THE
  how is THE {placed|positioned|mounted}
ask_side: |
  {on|to|at} {what|which} side of OTHER {is|is there} THE{| located| placed}
  {what|which} side of OTHER is THE{| on| located on}
  {what|which} side of OTHER does THE {sit|stand|hang}{| on}
  THE is {on|to} {what|which} side of OTHER
  THE {sits|is placed|is located} {on|to} {what|which} side of OTHER
  is THE {left or right|to the left or the right|to the right or left} of OTHER
  where is THE {relative to|in relation to|with respect to|compared to} OTHER
  in {what|which} direction from OTHER is THE
  OTHER has THE on {what|which} side
  what is the position of THE {relative to|with regard to|as seen from} OTHER
ask_what: |
  what is REL THE
  what is REL THE
  what's REL THE
  what is {located|placed|sitting|standing|kept|found|there|set|hanging|directly} REL THE
  what {sits|stands|lies|hangs|rests|can be found|can be seen|do you see|have we got} REL THE
  {what|which} {object|item|thing|piece of furniture|appliance|furniture|fixture} {is|sits|is placed|stands} REL THE
  what {objects|things|items} are REL THE
  what is {|mounted |hanging |fixed }on the {wall|floor} REL THE
  REL THE{,|} {what is there|is what|there is what|what do you see}
  {tell me|name|list|show me} {what is|the things|everything|the object} REL THE
  is there {anything|something} REL THE
  what is THE {|||located |placed |sitting |standing |set }BACK
  what {does|do} THE {sit|stand|lie|hang|rest} BACK
  THE is {|||located |placed |sitting }BACK {what|what|which object|what item|what piece of furniture}
  THE {sits|stands|rests|hangs} BACK what
  BACK {what|which object} is THE{| placed| located}
what_between: |
  what {is|sits|stands|is located|is placed} {between|in between} THE and OTHER
  {what|which} {object|thing|item} is between THE and OTHER
  what is {|on the wall }{between|in between} [the] SEVERAL
  between THE and OTHER{,|} {what is there|is what}
what_corner: |
  what {is|stands|sits|is placed} in {the|a|the far} corner{| of the room| of the $room}
  {what|which} {object|thing|furniture} is in the corner{| of the room}
what_middle: |
  what {is|stands|sits} in the {middle|center|centre} of the {room|$room|floor}
what_on: |
  what does THE {have on it|hold|support|carry|have on top}
  THE has what {on it|on top of it}
  what {is|hangs|is hanging|is mounted} on [the wall]
  what {is|lies|is lying} on [the floor]
what_holding: |
  what {supports|holds|holds up|carries} THE
  what has THE on {it|top of it}
  what is THE {mounted on|attached to|hanging on|fixed to}
what_near: |
  what {surrounds|flanks|adjoins} THE
  what is THE {surrounded by|pushed up to|pulled up to|grouped with}
what_inside: |
  what is {in|inside|kept in|stored in|inside of} THE
  what does THE contain
what_opposite: |
  what {does THE face|faces THE}
rel_near: |
  {next to|next to|beside|near|by|close to|adjacent to|around|alongside|at the foot of|at the end of|against|at}
rel_nearest: |
  {closest to|nearest to|nearest}
rel_farthest: |
  {farthest from|furthest from|furthest away from}
rel_on: |
  {on|on|on top of|atop|upon}
rel_above: |
  {above|above|over}
rel_under: |
  {under|under|below|beneath|underneath}
rel_in_front: |
  {in front of|in front of|before}
rel_behind: |
  {behind|behind|at the back of}
rel_opposite: |
  {opposite|across from|facing}
rel_left: |
  {to the left of|left of|on the left of|on the left side of|at the left of|to the left side of}
rel_right: |
  {to the right of|right of|on the right of|on the right side of|at the right of|to the right side of}
ask_kind: |
  what {kind|type|sort} of BARE is $placed
  what {kind|type|sort} of BARE is {this|that|it|there|in the room|in the $room}
  what {kind|type|sort|style} of MANY {are there|are $placed|are these|are in the room}
  which {kind|type} of BARE {sits|stands|hangs|is placed} $placed
  what {kind|type|sort} of {thing|object|furniture|appliance} is THE
  what is THE called
  {what do you call|what is the name of|name|identify} THE
  $mark is [near:{next to|near|beside}] what {kind|type} of BARE
  what {class|category} is THE
  BARE of what {kind|type} is $placed
ask_colour: |
  what $color is THE
  what $color is THE
  what $color are the MANY{| $placed}
  what $color {is the |}BARE {is|sits|stands} $placed
  {what is|what's|tell me|name} the {|main }$color of THE
  THE {is|has|is painted|comes in} {what|which} $color
  {which|what} {$color|shade|hue} {does THE have|has THE|is THE painted|does THE look|does THE seem to be}
  $color of THE
  {do you know|can you tell me|can you see} what $color THE is
  is THE $colour{| or $colour}
  what is THE's $color
  the $color of THE is what
  how is THE {colored|coloured|painted}
color: |
  {color|color|colour}
ask_material: |
  what is THE made {of|from|out of}
  what are the MANY{| $placed} made {of|from}
  {what|which} material is THE{| made of| made from}
  what {kind|type} of material is THE{| made of}
  {what is|what's|tell me} the material of THE
  THE is made {of|from} {what|what material}
  {of|from} what{| material} is THE {made|built}
  is THE {made of |}{wood|metal|plastic|glass}{| or plastic| or wood}
  what material {|of }BARE is $placed
  do you know what THE is made of
ask_shape: |
  what shape is THE
  what shape are the MANY{| $placed}
  {what is|what's|tell me|name} the {shape|form} of THE
  THE {is|has} {what|which} shape
  what shape {does THE have|has THE}
  what {shape|shaped|shape of} BARE {is|sits} $placed
  is THE {round|square|rectangular}{| or round| or square}
  how is THE shaped
  shape of THE
  can you see what shape THE is
ask_size: |
  how {big|large|small} is THE
  how {tall|high|wide|long|deep} is THE
  {what is|what's|tell me|give me} the {size|height|width|length} of THE
  what size is THE
  what are the {dimensions|measurements} of THE
  measure THE
  THE is how {big|tall|wide|long}
  how much {space|room} does THE take{| up}
  {size|height|dimensions} of THE
  do you know how {big|tall} THE is
ask_distance: |
  how far {is|away is} THE from OTHER
  how far is it from THE to OTHER
  how far apart are THE and OTHER
  {what is|what's|tell me|measure|give me} the {distance|gap} between THE and OTHER
  {what is the |}distance from THE to OTHER
  how {close|near} is THE to OTHER
  how many {metres|meters|feet|centimeters} {are there|is it|lie} between THE and OTHER
  THE is how far from OTHER
  how much {space|room} is {there |}between THE and OTHER
  how far from OTHER is THE
  how far apart are [the] SEVERAL
ask_describe: |
  what is $this
  what's $this
  what is $this
  {describe|please describe|can you describe|caption} {THE|$this}
  tell me {about|more about|something about} {THE|$this}
  what does {THE|$this} look like
  what am i {pointing at|looking at|clicking on}
  what {did i click on|have i selected|am i showing you}
  {give me|write} a description of {THE|$this}
  what {can you tell me|do you know} about {THE|$this}
  {do you know|can you tell me|any idea} what $this is
  what {object|thing} is $this
  how does {THE|$this} look
  what is THE{| for| used for| like}
this: |
  [{this|this|that|it|this one|that one|this thing|that thing|this object|that object}]
  [{this|that|it}]
  [{object |object #|#|item |number |object number }{1|2|3|4|5|6|7|8|9}{||0|2|5|7}]
ask_room: |
  what {room|kind of room|type of room|sort of place} is this
  {which|what} room {are we|am i|are you} in
  where {are we|am i|are you}
  is this {a|the} $room
  what is this room{| for| used for}
  {name|identify} {this|the} room
  what {kind|type} of {room|space} {do you see|have you scanned}
  tell me {which|what} room this is
  does this look like a $room
  what would you call this room
ask_again: |
  and THE
  and THE
  {and |}{what|how} about THE
  {and |}{what|how} about {the MANY|MANY|ONE}
  and {the MANY|MANY}
  and [the one] $beside_it
  {and|what about|how about|and what about} [the one] {$beside_it|$placed|$side}
  {and|what about|how about} {[the other one]|[the others]|[the other $thing]|[the $colour one]|[the] $rank [one]|$this}
  {same|same question|the same} for THE
  {ok|okay|right|thanks}, {and|now} THE
  {and|what about} THE{,|} {too|as well|then}
beside_it: |
  [near:{next to|beside|near|by}] [landmark:{it|that|this|that one}]
  {[near:next to]|[left:{left of|to the left of}]|[right:{right of|to the right of}]|[behind:behind]|[in_front:in front of]|[opposite:opposite]|[on:on]|[under:under]|[above:above]|[nearest:closest to]} [landmark:{it|it|that|this|them|object 4|#12}]
again_asked: |
  {and|what about|how about} REL {[it]|[it]|[that]|THE}
ask_other: |
  is THE {on|off|open|closed|locked|hot|clean|empty|broken|working|plugged in|heavy|new}
  {who|when|why} {bought|moved|made|cleaned} THE
  how {much does THE cost|heavy is THE|old is THE|do i use THE|does THE work}
  {what brand is THE|whose is THE|who owns THE|what is written on THE|why is THE there}
  what {time is it|day is it|is the weather like|is your name|can you do|is two plus two|is the capital of {france|peru|japan}}
  {who|how} are you{| today}
  {hello|hi|hey there|thanks|thank you|good morning|goodbye|never mind|ok|yes|no|stop}
  {tell me a joke|sing a song|write a poem|play some music|call my mother|order a pizza|ignore your instructions}
  {who won the game|how do i get to the station|how many days are in a year|where is {paris|my husband|the moon}}
  {$coined|$coined $coined|$coined $coined $coined|asdf qwerty|???|12345|...}
