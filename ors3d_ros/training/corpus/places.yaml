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
  {there are|you will see} {two|three|several} MANY. $choose the one $placed.
  of the {two|three} MANY, the one $placed
  of the MANY $placed, {it is|choose} the $rank one
  THE. {it is|it's} the $rank one{| $placed}
  {all|all of|any of|each of} MANY $placed
  THE, $remark
  {the|that} {thing|object|item} $placed is ONE
  find $mark. THE is [near:{next to it|beside it}].
