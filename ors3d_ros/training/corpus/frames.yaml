# Model-labelled. Words to put round a chore from requests/, in that folder's notation, with § for
# its |. CHORE is the chore, THING a new object, and TIME a length of time.
hour: |
  {1|2|3|4|5|6|7|8|9|10|11|12}
  {1|2|3|4|5|6|7|8|9|10|11|12}
  {one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve}
clock: |
  $hour
  $hour{ am| pm| pm| p.m.| a.m.| o'clock| o'clock}
  {1|2|3|4|5|6|7|8|9|10|11|12}{am|pm|pm}
  {1|2|3|4|5|6|7|8|9|10|11|12}{:|:|:|.}{00|05|10|15|20|30|30|45|50}{|| am| pm|pm}
  {06|07|09|13|14|16|17|18|19|20|21|23}:{00|15|20|30|45}
  {half past|quarter past|quarter to|a quarter to|ten past|twenty to|five past|half} $hour
  {five|six|seven|eight|nine|ten|eleven} {thirty|fifteen|forty five|twenty|oh five}{|| pm| am}
  $hour {tonight|this evening|in the morning|in the afternoon|in the evening|tomorrow|tomorrow morning|am tomorrow|pm today|sharp|on saturday}
  {noon|midnight|midday|noon tomorrow}
start: |
  {at|at|at|at|at about|around|after|not before|no earlier than|no sooner than|starting at|from|tomorrow at|tonight at|any time after} $clock
  {at|at} $clock
  {in|in|in|in about|in exactly|after|starting in} TIME
  {in TIME from now|TIME from now|tomorrow morning|this evening|tonight|tomorrow}
deadline: |
  {by|by|by|before|before|no later than|not later than} $clock
  {within|within the next|in the next|in under|inside} TIME
  by $clock at the latest
condition: |
  {if|if|when|once|unless|as soon as|only if|whenever|after|provided|as long as} {the $thing|the $room|it|my $relative|everyone|the dog|the baby} {is|looks|gets|isn't|seems} {dirty|empty|full|free|quiet|wet|dusty|awake|asleep|gone|back|out|cold|there}
  {if|when|once|after|before|unless|as soon as} {i|we|the kids|the guests|the neighbours|the builders|they} {leave|get back|arrive|have eaten|wake up|go out|have gone|say so|call|get home}
  {after|before|during} {lunch|breakfast|dinner|the party|the news|work|school|the meeting}
  {if necessary|if it needs it|when it's dark|at bedtime|weather permitting|if it rains|at dusk}
habit: |
  {every|each} {morning|evening|night|day|week|sunday|hour|other day|weekday|afternoon}
  {daily|weekly|hourly|nightly|once a day|twice a day|on weekends|every now and then|three times a week}
oops: |
  {no wait|no, wait|wait no|wait|no|no no|sorry|oops|actually|actually no|hang on|hold on|er no|correction|my mistake|scratch that|hmm no|nope}{,|,|}
  {no, |sorry, |oops, |wait, ||}{i mean|i meant|i meant to say|make that|make it|let's say|change that to|better make it|or rather|rather}
  {actually|on second thought|you know what|come to think of it}, {make it|make that|let's make it|go with}
next: |
  {then|then|then|and then|after that|afterwards|next|after which|when that's done|once that's finished|when you're done|following that|after this}
frame: |
  CHORE for <d TIME>
  CHORE {for about|for|for roughly} <d TIME>
  CHORE (<d TIME>)
  CHORE{,|, about|, it takes|. that's|, give it|, should take| -|. allow} <d TIME>
  CHORE <s $start>
  CHORE <s $start>
  <s $start>{,|} CHORE
  <s $start>{,|} CHORE for <d TIME>
  CHORE {<s $start> for <d TIME>|for <d TIME> <s $start>|for <d TIME>, <s $start>}
  CHORE <b $deadline>
  <b $deadline>{,|} CHORE
  CHORE{ for <d TIME>| (<d TIME>)|}{, and be done|, and finish|. it must be done|, i need it done|. have it finished|, to be ready} <b $deadline>
  CHORE {sometime |some time ||}between <s $clock> and <b $clock>
  {CHORE <c $condition>|<c $condition>, CHORE|CHORE, but <c $condition>}
  {CHORE <e $habit>|<e $habit>, CHORE}
  CHORE <e every {2|5|10|15|20|ten|five} minutes> {for <u TIME>|for <u the next TIME>|<u until $clock>}
  CHORE for <d TIME>{,|.|...| -} § #fix $oops <d {TIME|TIME|10|20|25|45|fifteen|forty}>
  CHORE <s at $clock>{,|.} § #fix $oops <s {at |}$clock>
  CHORE <b by $clock>{,|.} § #fix $oops <b {by |}$clock>
frame_of_target: |
  CHORE{,|.|...| -} § #fix $oops [THING]
  CHORE{,|.} § #fix $oops [THING]{| instead| for <d TIME>|, <d TIME>}
  CHORE {and|and|and also|as well as} [THING]
  CHORE, [THING]{,|} and [THING]
  CHORE and [THING]{, <d TIME> each| for <d TIME> each| (<d TIME> each)|, <d TIME> {apiece|<o in total>|<o altogether>}}
  CHORE for <d TIME>{ and|, and|,} § same: [THING] for <d {TIME|5|ten|15}>
  CHORE (<d TIME>){ and|,} § same: [THING] (<d TIME>)
