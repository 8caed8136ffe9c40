# Model-labelled. Lead-ins to lists, and the long object descriptions of machine-written items.
zone: |
  $room
  $room {area|space|corner|environment}
  $anchor {area|corner|zone}
  {dining|seating|work|sleeping|reading|cooking|storage|laundry|entrance|study|lounge|meeting|play} {area|space|zone|nook|section}
  {room|house|flat|apartment|workspace|workstation|home|place|studio|lobby|classroom|suite}
gear: |
  {|$room |household |electronic |office }{appliances|devices|equipment|furniture|fixtures|items|surfaces|supplies|facilities|utensils|fittings}
  {lights|tables|chairs|windows|cabinets|shelves|desks|beds|dishes|towels|screens|plants}{| and $gear}
scope: |
  the $zone
  the $zone
  {my|our|this|the whole|the entire} $zone
  the $zone and {the |}$zone
  {all the|the|all|various|some|all of the} $gear{|| in the $zone| around the $anchor}
  the $anchor{| and its surroundings| and the $anchor}
state: |
  {clean|tidy|ready|neat|organized|spotless|in order|functional|presentable|comfortable|set up|well lit|in place|prepared|dust-free}
  {ready for use|working properly|in good condition|properly maintained|cleaned|switched on|taken care of|running smoothly|well arranged}
broad: |
  {clean|tidy|organize|prepare|arrange|maintain|refresh|inspect|check|manage|handle|improve|restore|ready|optimize|enhance|service|reset}
  {clean up|tidy up|sort out|set up|straighten up|freshen up|spruce up|look after|take care of|attend to|see to|deal with|work on|go over|turn on|operate}
aim: |
  $broad $scope
  $broad $scope
  $broad and $broad $scope
  {make sure|ensure|see|check} {that |}{the $zone is|all the $gear are|the $gear in the $zone are|everything in the $zone is} $state{| and $state}
  {get|keep|make|leave|have} $scope $state{| and $state}
  {do|perform|complete|carry out|finish|conduct|undertake} {a few|some|the following|a series of|several|the daily|routine|these} {|cleaning |maintenance |household |$room }{tasks|chores|jobs|operations|activities}{| in the $zone}
  {help with|assist in|focus on|start|begin by|spend some time} {cleaning|tidying|organizing|preparing|setting up|maintaining} $scope
  {give $scope a {thorough|quick|good} {clean|tidy|check}|create a {cozy|pleasant|productive|clean} {atmosphere|environment} in the $zone}
why: |
  for {the guests|dinner|the meeting|tonight|use|the day|work|a party|the weekend|cooking|a relaxing evening|tomorrow's visit}
  {to|in order to} {keep it|make it|get everything|leave things} $state
  to {ensure|maintain|improve|promote} {cleanliness|comfort|hygiene|order|efficiency|a pleasant environment}
  so {that |}{it is|everything is|the $zone is} $state
  {thoroughly|efficiently|as quickly as possible|while i am out|in the shortest time}
brief: |
  {please |please |please |||could you |can you |kindly |i need you to |help me |please help me |i would like you to |your task is to |let's |we have to }$aim{|| and $aim| and $aim|, $aim, and $aim}{|| $why}
including: |
  , including
  , including
  , including
  {, including:| including|, which includes|, which involves| by|, such as|, specifically|, namely|, starting with|, by doing the following:|:}
  . {this includes|this involves|the tasks include|the steps are|tasks include|that means|it consists of}{|:}
tie: |
  $placed
  $placed
  $placed
  [above:{higher than|higher up than|elevated above|hung above|mounted over}] $mark
  [under:{lower than|lower down than|set below}] $mark
  [near:{aligned with|in line with|lined up with|level with|in close proximity to|affixed to|attached to}] $mark
  [inside:{within the area of|inside the area of|embedded in|within the bounds of|built into}] $mark
  {bigger|larger|smaller|taller|shorter|wider|longer} than the {$looks |}$anchor
  [near:{at|in|to} the {1|2|3|4|5|6|7|8|9|10|11|12|two|nine} o'clock {direction|direction|position} {from|from|of|relative to}] $mark
  {[on:{supported by|resting on|lying on}]|[on:{hanging on|mounted on}]} $mark
use: |
  {used|designed|intended|meant|suitable|ideal|typically used} for {storing|holding|displaying|washing|organizing|keeping|drying|heating} {items|books|clothes|dishes|food|supplies|belongings}{| and {tools|papers|other things}}
  {used|designed|commonly used} for {storage|seating|work|dining|decoration|lighting|cooking|relaxation|sitting and resting|work or study}
  {providing|offering|adding|which provides|that offers} {storage space|a place to sit|light|privacy|comfort|a touch of color|a surface for work}{| in the room}
  {with|featuring|which has|equipped with} {two|three|4|several|multiple} {drawers|doors|shelves|legs|compartments|knobs|panels}{| and a {smooth|flat|glossy} {surface|top}}
  {serving as|which serves as|acting as} a {workspace|divider|focal point|storage unit|decoration}
  {which is|that is} $hue {and $shape|in color|and made of wood}
joint: |
  { | |, | and |, and |, which is | that is |, {located|positioned|situated|placed} | {located|positioned|situated|placed} | and is | while being }
chain: |
  {||{located|positioned|situated|placed} |which is |that is }$tie{|$joint$tie|$joint$tie|$joint$tie$joint$tie}{||, $use| $use}
  $use{,|} {located |positioned |and |}$tie{|$joint$tie}
  $use
purpose_open: |
  to {let in fresh air|ventilate it|let it air out|improve airflow|allow access|let the smell out|get it ready for use|let it dry inside}
  for {ventilation|easy access|a while|air circulation}
  and *{leave|keep} it {open|that way}
openable: |
  {window|window|door|door|cabinet|cabinet|refrigerator|fridge|cupboard|wardrobe|closet|kitchen cabinet|cabinet doors|windows|curtains|blinds|sliding door|skylight|mini fridge}
spout: |
  {tap|faucet|water tap|kitchen faucet|shower|sink|sink faucet|bath tap}
