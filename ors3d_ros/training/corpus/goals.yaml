# Model-labelled wordings of the goals in talk/goals.yaml. WISH opens a command.
dinner: |
  WISH get {the kitchen|everything|the place|things|the dining room} {ready|set up|prepared} for {dinner|supper|lunch|the evening meal|a meal}
  WISH {prepare|set up|get ready} for {dinner|supper|lunch|a family meal|a dinner party|cooking}
  WISH {prepare|ready|prep|set up} the kitchen {for dinner|for cooking|so i can cook|for lunch}
  {it's|it is} {almost|nearly} {dinner|supper|lunch} time
  {i want to|we are going to|i'm about to} {cook|eat|have dinner|make supper}{| soon| tonight}
  WISH {make|sort out|help with} {dinner|supper|lunch}
breakfast: |
  WISH {make|prepare|fix|get|serve} {|me |us }{breakfast|brunch}{| ready}
  WISH get {the kitchen|everything|things} ready for {breakfast|brunch}
  WISH {set up|prepare|get ready} for {breakfast|brunch|the morning meal}
  {i want|i'd like|time for|we need} {|some }breakfast
hot drinks: |
  WISH {make|prepare|brew|get} {|me |us }{some |a cup of |}{coffee|tea|a hot drink|hot drinks}
  WISH {set up|prepare|get ready} for {a coffee break|tea time|afternoon tea}
  {i need|i could use|i fancy|i'd love} {a coffee|some tea|caffeine|something hot to drink}
baking: |
  WISH {get the kitchen ready|prepare|set up|get ready} {for baking|to bake|to bake a cake|for making cookies}
  {i want to|let's|we are going to} bake{| a cake| bread| cookies| a pie| something}
after a meal: |
  WISH {clean|clear|tidy|wash} up after {dinner|lunch|breakfast|the meal|supper|cooking|we eat}
  {we have|we've|i've|everyone has} finished {eating|dinner|lunch|the meal}
  {dinner|lunch|the meal} is {over|done}{|, clear up|, tidy everything away}
  WISH {deal with|sort out} the mess {from|after} {dinner|cooking|lunch}
clean kitchen: |
  WISH {clean|deep clean|clean up|scrub|tidy|tidy up|freshen up|sanitize} {the|my|this|the whole} kitchen
  WISH {make|get|leave} the kitchen {spotless|clean|shine|sparkle|presentable}
  the kitchen {is filthy|is a mess|is dirty|needs cleaning|needs a good scrub}
clean bathroom: |
  WISH {clean|deep clean|clean up|scrub|tidy|freshen up|disinfect} {the|my|this} {bathroom|restroom|washroom}
  WISH {make|get|leave} the {bathroom|restroom} {spotless|clean|shine|hygienic|presentable}
  the {bathroom|washroom} {is filthy|is a mess|is dirty|needs cleaning}
clean: |
  WISH {clean|deep clean|clean up|freshen up|dust} {the|this|my} {room|place|house|office|bedroom|living room|flat|apartment}
  WISH {make|get|leave} {this room|the place|everything|the office|the bedroom} {spotless|clean|shine|dust free}
  WISH do {the cleaning|the housework|a spring clean|the weekly clean|the chores}
  {it is|it's|this place is} {dirty|filthy|dusty|grubby}{| in here}
  WISH clean {everything|up|up in here|all of it}
tidy: |
  WISH {tidy|tidy up|straighten up|organize|declutter|neaten} {the|this|my} {room|place|bedroom|living room|office|house|lounge}
  WISH {tidy up|straighten up|put everything away|put things in order|deal with the clutter}{| in here| a bit}
  WISH {make|get} {this room|the place|the bedroom|the office} {neat|tidy|look nice|orderly}
  {what a mess|this room is a mess|it's so messy in here|the place is cluttered}
guests: |
  WISH get {the room|the place|the house|the living room|the bedroom|everything|the bathroom} ready for {guests|visitors|a party|company|my parents|a guest|a viewing}
  WISH {prepare|set up|get ready} for {guests|visitors|a party|a visit|the celebration|company}
  {guests|my friends|the in-laws|visitors|people} {are coming|arrive|will be here|are coming over}{| soon| tonight| in an hour}
  {we are|i'm} {having a party|hosting tonight|expecting company}
film: |
  WISH {get the living room ready|set up|prepare the room|get ready|set the room up} for {movie night|a film|a movie|the match|watching tv|a cozy evening|gaming}
  {i want to|let's|we are going to} {watch a movie|watch tv|see a film|relax|watch the game|unwind}
  WISH make {the room|it|the lounge} {cozy|comfortable|relaxing}
bedtime: |
  WISH get {the bedroom|the room|everything|things} ready for {bed|the night|sleep|bedtime|a nap}
  WISH {prepare|get ready|set up} {for bed|for the night|to sleep|for a nap}
  {i'm tired|i am going to bed|it's bedtime|time to sleep|i want to take a nap|i need to lie down}
morning: |
  WISH {do|start|run} {the|my} morning routine
  WISH get {the bedroom|the room|the house} ready for {the day|the morning}
  {i just woke up|i'm up|time to get up|let's start the day}{|, sort the room out}
laundry: |
  WISH {do|handle|take care of|sort out|deal with} the {laundry|washing|dirty clothes}
  {it's laundry day|i have no clean clothes|the laundry is piling up|i need clean shirts}
  WISH get {my clothes|the sheets and towels} {washed|clean}
work: |
  WISH get {the office|my workspace|the study|the room|things} ready for {work|the workday|studying|homework|monday}
  WISH {set up|prepare} {my workspace|the office|my workstation|for work|for studying|a place to work}
  {i need to|i want to|time to|i have to} {work|study|get some work done|work from home|do my homework}
meeting: |
  WISH get {the room|the office|the classroom|the meeting room|everything} ready for {a meeting|the presentation|class|the lecture|a workshop|the clients|an interview}
  WISH {set up|prepare|prepare the room|get ready} for {a meeting|the presentation|the lesson|a seminar|a conference call}
  {the meeting|class|the talk} {starts|begins} {soon|in an hour|at ten}
bath: |
  WISH get {the bathroom|things|everything} ready for {a bath|a shower|my bath|bath time}
  WISH {prepare|set up|get ready} for {a bath|a shower|bath time}
  {i want to|i'd like to|i am going to} {take a bath|have a shower|bathe|soak for a while}
plants: |
  WISH {look after|take care of|tend to|see to|care for} {the|my} {plants|houseplants|greenery|flowers}
  the {plants|flowers} {look thirsty|are wilting|need some care}
rubbish: |
  WISH {get rid of|deal with|take care of|sort out|collect} {all |}the {rubbish|trash|garbage|waste|recycling}
  {it's|tomorrow is} {bin|garbage|trash|collection} day
leaving: |
  WISH get {the house|the room|the place|the office|everything} ready {for my trip|for the holidays|for us to leave|for the weekend away}
  WISH {close up|lock up|shut everything down|secure the house}{| for the night| for the day| before we go}
  {i'm|we are} {leaving|going out|going on vacation|going away}{| now| tomorrow}{|, make everything safe}
"": |
  WISH {get|make} {the car|the garden|the boat|the rocket|my taxes|the dog|the website} ready{| for winter| for launch| for the trip}
  WISH {plan|organize|prepare|arrange} {my wedding|a holiday|my career|a heist|the election|my budget|a marathon}
  WISH {make me rich|save the world|renovate the house|win the lottery|build a treehouse|learn spanish|achieve world peace}
