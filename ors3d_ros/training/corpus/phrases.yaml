# Model-labelled. The talk around subtasks. CHORE, DOING, TIME and NAME are filled in by the
# generator.
about: |
  {|||||||about |around |roughly |approximately |approx. |~|maybe |like |at least |another |just |a good |exactly }
timed: |
  CHORE for {$about}TIME
  CHORE for {$about}TIME
  CHORE for {$about}TIME
  CHORE ({$about}TIME)
  CHORE ({$about}TIME)
  CHORE, {$about}TIME
  CHORE {$about}TIME
  CHORE {-|–|=|->|—} TIME
  CHORE: {$about}TIME
  CHORE{,|} {which|that|it} {takes|will take|should take|needs} {$about}TIME
  CHORE. {it|that|this} {takes|will take|should take|needs|usually takes} {$about}TIME
  CHORE {(takes|(est.|(time:|(duration:|(allow} TIME)
  CHORE, {say|allow|give it|call it|that's|should be|takes|taking|figure} TIME
  CHORE, TIME {or so|tops|max|should do|i think|is enough|give or take}
  {take|use} TIME {to|and} CHORE
  CHORE, {it's|that's} {about |like |}TIME
  CHORE, {that's|it's} a TIME job
  CHORE for {the next|a total of|a full} TIME
  CHORE ⟨TIME⟩
timed_listed: |
  CHORE (TIME)
  CHORE (TIME)
  CHORE ({$about}TIME)
  CHORE for {$about}TIME
  CHORE {-|–} TIME
  CHORE: TIME
  CHORE TIME
  CHORE, TIME
  TIME{:| -|} CHORE
  (TIME) CHORE
  CHORE ⟨TIME⟩
  CHORE, which takes {$about}TIME
ask: |
  please
  please
  can you
  could you
  could you please
  would you
  will you
  i need you to
  i'd like you to
  i want you to
  you need to
  you should
  we need to
  i have to
  remember to
  don't forget to
  do not forget to
  make sure {to|you}
  be sure to
  go and
  go
  just
  kindly
  let's
  try to
  time to
  go ahead and
  it would be great if you could
  if you don't mind,
  why don't you
  help me
  you can
  i need to
  gotta
  robot,
  your job is to
when: |
  at {5|6|7|11|7:30}{ pm| am|pm| o'clock|}
  {today|tonight|this morning|right away|for me|as well|too|twice|3 times}
then: |
  [after_previous:then]
  [after_previous:then]
  and [after_previous:then]
  and [after_previous:then]
  {and |}[after_previous:after that]{,|}
  {and |}[after_previous:{afterwards|afterward|after this|following that|only then|subsequently|after which|thereafter}]
  {and |}[after_previous:{once|when|after|as soon as} {that's|that is|it's|it is|this is|you're|you are} {done|finished}]{,|}
  [after_previous:{when|once} it {finishes|ends|stops}]{,|}
done: |
  {is done|is finished|has finished|finishes|is over|is complete|ends}
after_named: |
  {once|when|after|as soon as|only after|only when} NAME $done
  {once|when} NAME $done
  {after|only after|not before|not until after|following} NAME
  {once|when} you{'re| are} {done|finished} with NAME
before_named: |
  {before|ahead of|prior to|sometime before} NAME
  before {you start|starting|you get to} NAME
  before NAME {starts|begins}
no_rush: |
  [no_rush:{no rush|no hurry|there's no rush|it can wait|it can sit|not urgent}]{|| on that| getting back to it| afterwards}
  [no_rush:{check|collect|get to|come back to} it {whenever|any time|whenever you like|when you can|at your leisure}]
  [no_rush:{it's fine|it is ok|it doesn't matter} if it {sits|runs over|stays longer}]
  [no_rush:no need to {hurry back|rush back|check it right away}]
lateness: |
  {check it|get back to it|take it out|be back|come back|turn it off|recheck|collect it} within LATE{| of finishing| of it finishing| of the end| after it ends| of the beep}
  within LATE of finishing
  {it can wait|it can sit} {up to|at most|no more than} LATE{| afterwards| extra}
  {at most|no more than|up to} LATE late
  don't leave it more than LATE {after it's done|after it ends}
goal: |
  {get|make} the {$room|room|house|place|flat} ready{| for guests| for the party| for tomorrow| for the meeting}
  {tidy|clean|organize|prepare|freshen up|straighten up|clean and organize|tidy up|spruce up|maintain} the {$room|room|space|apartment|area}{|| for the evening| before the guests arrive| for a visit| thoroughly}
  {do|complete|handle|take care of|finish|carry out|perform} {the following|these|a few|some|several|the} {tasks|chores|jobs|things|household tasks}
  help {me |}{around the house|with the chores|with dinner}
  {create|set up} a {clean|cozy|comfortable|tidy} {and welcoming |}{space|environment|workspace}
lead_doing: |
  {please |please |could you |i need you to |}$goal{, including|, including|, including:|, which includes|, which involves| by|, such as|. this includes|. the tasks include:}
  $brief$including
  $brief$including
  $brief$including
  $brief$including
  $brief$including
lead: |
  {please |can you |}$goal{:|:|. steps:| as follows:}
  {to do|todo|to-do list|chores|tasks|today|jobs for today|my list|plan|saturday chores|this morning}:
  here{'s| is} {the list|what i need|what to do|the plan}{:|.}
  i {have|have got} {a few|some|several} {jobs|things|tasks} for you{:|.}
  in any order:
  before {i get home|lunch|you go|mum arrives|6 pm}:
  $brief{:|:|. steps:| as follows:|, in these steps:|. do the following:}
  $brief{:|:|. steps:| as follows:|, in these steps:|. do the following:}
  $brief$including
greeting: |
  hi
  hey
  hello
  hey robot
  ok
  okay
  okay so
  right
  alright
  good morning
  so
  um
  well
  listen
  hi there
  uh
  yeah so
  excuse me
news: |
  the {kids|guests|neighbours|in-laws|clients} {are coming|arrive|will be here} {at 6|at 7:30|tonight|soon|in an hour|in 20 minutes}
  i'm {heading out|so tired|off to work|running late|going to the shops|in a meeting}
  the {$room|place|house} is a {mess|disaster|state}
  i'll be back {in 2 hours|at five|later|in 30 minutes}
  it's {raining|cold|hot|late|been a long day|my birthday}
  we have {visitors|a party|an inspection} {today|tomorrow|on friday}
  i don't have much time
  sorry to bother you
closing: |
  thanks
  thank you
  thanks a lot
  cheers
  please
  that's all
  that's it
  ok?
  if you can
  when you get a chance
  thx
  as fast as you can
  do it efficiently
  in whatever order is quickest
  you're the best
  $news
  finish in the shortest time possible
  see you later
purpose: |
  to {remove dust|keep it tidy|make it shine|get rid of stains|keep things neat|keep it in good condition|make it presentable|ensure cleanliness|remove dirt and grime}
  with {a damp cloth|a cloth|a sponge|care|gloves on|a soft brush|a microfiber cloth|soap and water}
  using {a duster|a dry cloth|the spray|paper towels|both hands}
  {thoroughly|carefully|properly|gently|again|a bit|well|inside and out}
  so {it looks nice|that it is ready to use}
  for {a neat appearance|the guests|better hygiene}
  to keep {it|them|the area} {clean|clean|tidy|neat and clean|free of dust|looking good}
  to {ensure|make sure} it is $state
  to {maintain|preserve|improve|enhance} its {appearance|cleanliness|shine|function}
purpose_parallel: |
  to {get it ready|prepare it for use|have it ready for later}
  for {later|the guests|the evening|a while}
  {again|as usual|now}
purpose_appliance: |
  to {complete a cycle|do its job|get it ready}
  on {low|the usual setting|level 2|full power}
  for a {full|quick|short} cycle
purpose_light: |
  to {light up the room|provide light|brighten the space|create a warm atmosphere|illuminate the area}
  for {reading|better lighting|ambient light}
purpose_screen: |
  to {get it ready|play something|provide entertainment|prepare for the meeting}
  for {background noise|the kids|work}
adverb: |
  quickly
  carefully
  gently
  thoroughly
  neatly
  properly
  lightly
chatter: |
  $greeting
  $closing
  $news
  $news
  $greeting, $news
  $news. $news.
  {how are you|what's up|who are you|what can you do|are you there|can you hear me|what time is it|how's it going|do you like music|what day is it}{?|}
  {what's|what is} the {weather like|capital of peru|meaning of life|score|wifi password|time in tokyo}{?|}
  {is|was} the $thing {clean|on|broken|new|dry|expensive|$colour}{?|}
  {did|has} {you|anyone|sam} {see|notice|buy} the $thing{?|}
  {did you|why did you|who will|when did you last|how do i|how long does it take to|should i|is it safe to} PLAIN{?|}
  {what colour|how old|how big|whose|how much} is the $thing{?|}
  how many {chairs|windows|people|minutes} are {there|left}{?|}
  {i|we|my sister|he|they} {cleaned|washed|bought|sold|fixed|moved|painted|ran|emptied} the $thing {yesterday|last week|already|for 20 minutes|an hour ago|this morning}
  i {love|hate|like|miss} {this|that|my|our} $thing
  i {hate|enjoy|can't stand|am sick of|dreamt about} PLAINING
  {my mother|he|she|the cleaner} {used to|likes to|forgot to|refuses to} PLAIN
  the $appliance {is so loud|cost a fortune|was a gift|broke last year|took 40 minutes yesterday}
  {tell me a joke|sing something|good night|never mind|nothing|yes|no|maybe|hmm|lol|test|testing 1 2 3|bye|good job|oops|wait what|i see|help}
  the {film|bus ride|meeting|match|flight} {lasted|took|was} {20 minutes|two hours|ages|45 min}
  {she said|i heard|apparently|i think} {it will rain|the shop is shut|prices went up|they won again|he moved to spain}
  {5|20|ninety|12} {minutes|seconds|percent|apples}
  {and then|so anyway|you know|i mean} {he left|we laughed|it was fine|um|the the}
  {thanks for watching|please subscribe|you|music|lorem ipsum dolor sit amet|the quick brown fox jumps over the lazy dog|bonjour tout le monde|wie geht es dir}
  {we|they|you|he} {were|was} {talking about|thinking of|just} PLAINING {earlier|the other day|last night}
  {do you|can robots|does anyone} {know how to|like to|ever} PLAIN{?|}
  {where|what|why|who|when} {is|was|are} {the|my} $thing{?|}
  {i've|we have|she has} already {done|cleaned|emptied|run|finished} the $thing
  {<sch>|<gru>|<p>|null|http://example.com/a?b=1|...|???|:)}
wish: |
  {i'd like|i would like|i need|i want|we need|can i have|could i get|i'll need|let's have|i also need}
lack: |
  {needs|needs|wants|could do with|still needs|really needs|also needs}
must: |
  {needs to be|has to be|should be|must be|ought to be|needs to get}
aside: |
  {i|we|my $relative|the $relative} {will be|might be|should be|won't be} {back|home|late|here|out|busy} {soon|tonight|later|all day|at 6|on friday}
  {my|our} $relative {is coming over|called earlier|is asleep|hates the mess|stayed last night|is in the $room}
  {it's been|what|such} a {long|busy|strange|$rare_looks} {day|week|morning}
  the $rare_noun {was a gift|is new|came yesterday|is fine as it is}
  {sorry about the mess|hope that makes sense|you know how it is|no idea how it got like that|that would be a big help}
relative: |
  {sister|neighbour|landlord|boss|aunt|flatmate|cousin|plumber|friend}
