# Model-labelled. Where an object is, and descriptions that point one out.
near: |
  next to
  next to
  beside
  by
  near
  close to
  adjacent to
  alongside
  against
  right next to
  nearby
  up against
  at
  right by
  to the side of
  not far from
  touching
  {along|along|on the side of|at the side of|at the end of|at the foot of|flush with|pushed against|next too|near to|besides|just by|around}
placed: |
  [near:$near] $mark
  [near:$near] $mark
  [near:$near] $mark
  [nearest:{closest to|nearest to|nearest|closer to}] $mark
  [farthest:{farthest from|furthest from|far from|far away from|furthest away from|farther from|away from}] $mark
  [on:{on|on|on top of|atop|upon}] [landmark:{the|the|a} $surface]
  [on:on] [landmark:the {floor|wall|bed|shelf|couch}]
  [above:{above|over|just above|directly above}] $mark
  [under:{under|below|beneath|underneath|right under}] $mark
  [holding:with] [landmark:{a|the} $portable] {on it|on top|on top of it}
  [holding:{holding|supporting}] [landmark:the $portable]
  [inside:{in|in|inside}] [landmark:the $room]
  [inside:{in|inside|inside of|within}] [landmark:the $storage]
  [between:{between|in between|in the middle of}] $mark and $mark
  [between:between] [landmark:{the two|two} {chairs|windows|beds|desks|doors|shelves}]
  [in_front:{in front of|just in front of|directly in front of}] $mark
  [behind:{behind|in back of|at the back of|right behind}] $mark
  [opposite:{opposite|across from|facing|opposite to|across the room from}] $mark
  [left:{to the left of|left of|on the left of|on the left side of|at the left end of}] $mark
  [right:{to the right of|right of|on the right of|on the right side of|on the right-hand side of}] $mark
  {[left:{on the left|to the left|on the far left|furthest left}]|[right:{on the right|to the right|on the far right|furthest right}]}
  [middle:{in the middle|in the center|in the centre|at the center}]{| of the room}
  [corner:{in the corner|in a corner|in the far corner|at the corner}]{|| of the room}
  {[highest:{at the top|highest up|on top}]|[lowest:{at the bottom|lowest down|on the bottom}]}
  [near:{along|against|on the side of|up against}] [landmark:the {|||far |back |$colour }wall]
  [between:in the {middle|center|centre} of] $mark and $mark
  [between:{between|in between|sandwiched between}] $mark and [landmark:$common]
  [farthest:{far from|far away from|farthest away from|the furthest from|further from|most distant from}] $mark
  [nearest:{closer to|closest to|the closest to|nearer to|nearer|the nearest to|closest by}] $mark
  [holding:{supporting|that supports|holding up|that holds}] $mark
  [holding:{with|that has}] $some {on it|on top of it|sitting on it|in it}
  [near:surrounded by] [landmark:{|the |some |four |$colour }{chairs|stools|boxes|cabinets}]
  [left:{to the left of|on the left hand side of|just left of|to the immediate left of|at the left of|to left of}] $mark
  [right:{to the right of|on the right hand side of|just right of|to the immediate right of|at the right of|to right of}] $mark
  [corner:in the {|back |left |right |far }corner] {|of the room }[near:{by|near|next to}] $mark
rank: |
  [largest:{largest|biggest|larger|bigger|longest|tallest|taller|widest}]
  [smallest:{smallest|smaller|shortest|shorter|tiniest}]
  [highest:{highest|top|upper|topmost|higher}]
  [lowest:{lowest|bottom|lower|bottommost}]
  [left:{left|leftmost|left-hand|left most}]
  [right:{right|rightmost|right-hand|far right}]
  [middle:{middle|center|central}]
  {[corner:corner]|[nearest:{nearest|closest}]|[farthest:{farthest|furthest}]}
mark: |
  [landmark:the $anchor]
  [landmark:the $anchor]
  [landmark:the $anchor]
  [landmark:{the|a} $looks $anchor]
  [landmark:{a|the|another} $anchor]
some: |
  [landmark:a {$looks |}$thing]
inverse: |
  there is $some [holding:{on it|on top of it|inside it}]
  it [holding:{has|holds}] $some {on it|on top}
  $some {is|sits} [near:{next to it|beside it|near it|close by}]
  there is $some [under:{above it|over it}]
  $some is [above:{below it|under it|beneath it}]
  there is $some [right:{to its left|to the left of it|on its left}]
  $some is [left:{to its right|to the right of it|on its right}]
  there's $some [behind:in front of it]
  $mark is [in_front:behind it]
  it has $some [near:{next to it|beside it}]
  it [opposite:faces] $mark
  it is [near:surrounded by] [landmark:{chairs|4 chairs|boxes|shelves}]
  $exists $some [right:$its_left]
  $exists $some [left:$its_right]
  {[right:$its_left]|[left:$its_right]}{,|} {is|there is|sits} $some
  $some is {[right:$its_left]|[left:$its_right]}
  it has $some {[right:$its_left]|[left:$its_right]|[under:above it]|[behind:in front of it]|[in_front:behind it]}
  $exists $some [under:{above it|over it|hanging above it|right above it}]
  $exists $some [behind:{in front of it|in front|directly in front of it}]
  $exists $some [in_front:{behind it|in back of it}]
  {$exists|it has} $some [above:{under it|below it|underneath|tucked under it|pushed under it|beneath it}]
  {$exists|it has} $some [near:{next to it|beside it|near it|nearby|on either side|around it}]
  {[under:above it]|[behind:in front of it]|[in_front:behind it]|[near:next to it]|[holding:on top of it]|[above:under it]} {is|there is} $some
  it [holding:{has|has got|supports|is supporting}] $some{| on it| on top of it| sitting on it}
  $some {is|sits|is sitting|is placed} [holding:{on it|on top of it}]
  it is [near:surrounded by] [landmark:{|the |two |other }{chairs|desks|tables|stools}]
posed: |
  {|||||located |placed |sitting |standing |positioned |situated |found }
it: |
  it is
  it is
  it's
  it is
  its
  this one is
  the object is
viewpoint: |
  {facing|when facing|looking at|if you face|standing in front of|with your back to|as you look at} the $anchor
  {when you|as you} {enter|walk into} the room
  {from|standing in} the doorway
  {when|if you are} {sitting on the bed|facing them|standing in the middle of the room}
  {standing|when standing|if you stand|if you are standing|stand} {at the foot of|at the end of|in front of|next to|behind|by} the {bed|$common}
  {facing|when facing|while facing|if facing|looking at|looking toward|turn to face} the {$common|wall|windows|front of the $common}
  {entering|coming in|walking in|upon entering} {the room|through the door|from the hall}
  with the $common {behind you|on your left|on your right|at your back}
  {sitting|if you were sitting|seated} {at the desk|on the couch|at the table}
  from {this angle|the entrance|the center of the room|where the $common is}
choose: |
  choose
  select
  find
  pick
  look for
  locate
  show me
  point to
  it's
  it is
  i mean
  you want
  i am looking for
  go to
  where is
  identify
  {find|choose|select|pick}
  {find|choose|select|pick}
  {find|choose|select|pick}
  {find|choose|select|pick}
  {find|choose|select|pick}
  {pick out|please select|click on|go with|we want|i want|look at|you are looking for|the answer is|the correct one is|the target is|your item is|looking for}
remark: |
  it is $hue
  it is $size and $shape
  it is made of {wood|metal|plastic}
  it has {four legs|wheels|a handle|2 doors}
  it looks $style
  you can't miss it
  it is the only one like it
  it is not the $colour one
  its color is $colour
  not the one by the $anchor
  there are {two|3|several} of them
  {the color of the NOUN|the NOUN's color|its colour|the color} is $hue
  {it|the NOUN|this NOUN} is {$hue in color|$shape in shape|$hue and $shape|$size|$rare_looks|$shape and $material}
  {not|it is not|it's not|do not pick|ignore|don't choose} the one {by|near|next to|under|closest to|in front of|on} the $anchor
  {not|it isn't} the {$colour|$size|other} {one|NOUN}
  {it has|with} {a $colour {top|seat|frame|cover}|$material legs|arms|no arms|a $shape shape}
  {it is|it's} {closed|open|empty|turned sideways|by itself|hard to see|partly cut off|easy to spot|used for {sitting|storage|work}}
  {hope that helps|sorry|good luck|i think|that's the one|the scan is blurry|they all look alike}
description: |
  THE
  THE
  BARE
  BARE
  THE $placed
  THE $placed
  THE $placed
  BARE $placed
  THE $posed$placed
  THE {that is|which is|that's} $placed
  $choose THE {|that is }$placed
  $choose THE
  this is ONE. $it $posed$placed.
  {there is|it is|this is|the object is} ONE. $it $posed$placed.
  {there is|this is|it's} ONE $posed$placed.
  THE is $posed$placed.
  THE is $posed$placed. $remark.
  THE is $hue{| and $shape}. $it $placed.
  THE is $posed$placed. $inverse.
  ONE. $inverse.
  ONE $posed$placed. $remark.
  this is ONE. $remark. $it $placed.
  THE is $placed. the NOUN is $placed.
  there is ONE $placed. {the|this} NOUN is $hue and $placed.
  THE $placed{,|| and} $placed
  ONE $placed. $it $placed. $inverse.
  $viewpoint, {$choose |}THE $placed
  $viewpoint{,|} {$choose |}THE {[left:on the left]|[right:on the right]}
  THE $placed $viewpoint
  $placed{,|} {there is|is|you will see|stands} ONE
  $placed is ONE. $remark.
  {of|out of|among} the {two|three|4} {of them|options|choices}, $choose THE $placed
  {there are|you will see} SEVERAL. $choose the one $placed.
  of [the] SEVERAL, the one $placed
  of the MANY $placed, {it is|choose} the $rank one
  THE. {it is|it's} the $rank one{| $placed}
  {all|all of|any of|each of} MANY $placed
  THE, $remark
  {the|that} {thing|object|item} $placed is ONE
  find $mark. THE is [near:{next to it|beside it}].
  $choose THE {that is|which is|that's|that is} $posed$placed{|.}
  $choose THE {that is|which is} $placed{|.}
  $choose THE $placed{|.|. $remark.}
  THE {that is|which is} $placed{|.}
  THE is $posed$placed. $more
  THE {sits|stands|is set|can be found|lies|rests|hangs|is seen} $placed. $more
  [{this|that}] BARE is $posed$placed. $more
  $intro ONE. $more $more
  $intro ONE{,| and} $it $posed$placed. $more
  $intro ONE $posed$placed. $more
  $intro ONE {that|which} is $placed and $placed.
  $intro ONE. {the|this} NOUN is $posed$placed. $more
  $intro ONE. $inverse{.|, and $inverse.}
  $intro ONE with $some {[right:$its_left]|[left:$its_right]|[under:above it]|[behind:in front of it]|[above:tucked under it]|[near:next to it]}.
  the {color|colour|shape} of THE is {$hue|$shape}. $it $posed$placed. $more
  THE is {$hue|$shape|$material|$hue in color|$size and $hue}{. $more|, and is $placed.| and $placed.|.}
  THE [holding:has] $some {on it|on top of it}. $more
  THE has $some {[above:tucked under it]|[right:$its_left]|[left:$its_right]|[under:above it]|[near:beside it]}.
  THE is [near:surrounded by] [landmark:{|the |six }chairs]. $more
  BARE{,|.| -} $placed{|.|, $placed|, $remark}
  BARE{,|.} {$hue|$shape|$size}{,|.} $placed
  ONE{,|} $placed{|.}
  {facing|when facing|looking at|if you face|standing in front of} the MANY{,|,|} {$choose|it is|} the one $side{|.}
  {facing|looking at} the MANY $placed{,|} {$choose |}the {$rank one|one $side}{|.}
  {of|out of|between|from|among} [the] SEVERAL{,|,|} {it is|it's|$choose|} the {one $placed|one $side|$rank one|one that is $placed}{|.}
  {of|out of} [the] SEVERAL $placed, {it is|$choose} the {one $side|$rank one|one $placed}
  {there are|you see|find} SEVERAL{| $placed}{.|,} {$choose|it is|yours is} the {one $side|$rank one|one $placed}{|. $remark}
  {|$choose }the $compared {|one }of {the MANY|[the] SEVERAL}{|| $placed|. $remark}
  {|$choose }the one $side of the MANY
  $viewpoint{,|,|.|} {$choose |it is |}THE {$side|$placed}{|.}
  $viewpoint, THE {is|will be} {$side|$placed}.
  {|$choose }THE {$side|$placed}{,|} $viewpoint
  {|$choose }THE $placed{,|.} not the one {by|near|next to|against|under} the $anchor
  not the one {by|near|next to} the $anchor{,|.} {but |$choose |}THE $placed
  {it is|it's|this is} the one $placed{,|:} THE
  $placed{,|} {there is|you can see|you'll find|sits|is} ONE. $more
  THE{,|.} {$remark|$inverse}. $more
its_left: |
  {to its left|on its left|to the left of it|left of it|on its left side|on the left of it}
its_right: |
  {to its right|on its right|to the right of it|right of it|on its right side|on the right of it}
exists: |
  {there is|there is|there's|you can see|theres}
intro: |
  {this is|this is|there is|there is|it is|the object is|the item is|it's|here is|i see|we have|this object is|that is}
more: |
  {||$remark.|$inverse.|$inverse.|$it $posed$placed.|$it $posed$placed.|{the|this} NOUN is $posed$placed.|$placed.|it {sits|stands|is also} $placed.}
side: |
  [left:{on the left|on the left|to the left|on your left|on the far left|on the left side|furthest to the left|all the way left}]
  [right:{on the right|on the right|to the right|on your right|on the far right|on the right side|furthest to the right|all the way right}]
  {[middle:{in the middle|in the center}]|[highest:on top]|[lowest:on the bottom]|[corner:in the corner]}
compared: |
  [smallest:{smaller|smallest|shorter|narrower}]
  [largest:{larger|bigger|largest|taller|longer}]
  $rank
