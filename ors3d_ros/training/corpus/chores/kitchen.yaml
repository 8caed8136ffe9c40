# Model-labelled. Each line is typical minutes, then a chore; markup.py has the notation.
hands_on: |
  6 unload [the dishwasher]
  8 load [the dishwasher]
  6 empty [the dishwasher]
  15 descale [the dishwasher] with a brush
  3 wipe the door of [the dishwasher]
  6 clean the filter of [the dishwasher]
  2 refill the salt in [the dishwasher]
  7 stack [the dishwasher]
  5 put [the plates] in <the dishwasher>
  5 load [the dirty cups] into <the dishwasher>
  4 take the clean dishes out of [the dishwasher]
  15 wash [the dishes]
  15 do [the dishes]
  15 do the washing up
  15 wash_up
  12 wash the pots in [the sink]
  10 hand-wash [the wine glasses]
  8 dry [the dishes] with a tea towel
  6 put_away [the dishes]
  4 put [the glasses] in <the cupboard>
  8 scrub [the burnt pan]
  6 scour [the roasting tin]
  5 set [the table]
  5 lay [the table] for {dinner|4|six|breakfast}
  5 clear [the table]
  4 wipe_down [the counters]
  5 wipe_out [the microwave]
  6 clean the inside of [the microwave]
  1 take the soup out of [the microwave]
  25 scrub [the oven]
  12 degrease the racks of [the oven]
  1 take the {cake|bread|roast} out of [the oven]
  1 turn_off [the oven]
  1 switch_off [the stove]
  8 clean the burners of [the stove]
  6 wipe the grease off [the hob]
  20 clean_out [the fridge]
  8 throw_out the expired food from [the refrigerator]
  10 restock [the fridge]
  2 put [the milk] back in <the fridge>
  8 put [the groceries] in <the pantry>
  20 scrape the ice out of [the freezer]
  6 label the tubs in [the freezer]
  3 shake the crumbs out of [the toaster]
  5 scrub the limescale out of [the kettle]
  3 empty the grounds from [the coffee machine]
  2 refill the beans in [the coffee maker]
  4 wash the jug of [the blender]
  5 scrub the basket of [the air fryer]
  4 wash the bowl of [the rice cooker]
  6 sharpen the knives
  15 polish the silverware
  8 sort the cutlery in [the drawer]
  10 alphabetise the jars on [the spice rack]
  12 unclog [the sink]
  4 oil [the cutting board]
  3 empty [the compost caddy]
  8 make {a sandwich|sandwiches}
  10 make a salad
  10 pack the lunches
  15 prepare breakfast
  5 serve dinner
  2 pour the drinks
  5 write the shopping list
  5 squeeze some oranges
  4 grind the coffee by hand
  5 make a smoothie in [the blender]
  3 froth the milk
  3 fill the salt and pepper shakers
  2 fill the dog's bowl
  4 wash and *dry [the lunch boxes]
  3 scrape [the plates] into <the bin>
  10 change the filter of [the range hood]
  8 start washing [the dishes]
  10 get [the dishes] washed and put away
  2 bring [the cups] to <the kitchen counter>
  3 place [the fruit bowl] on <the dining table>
  5 use a sponge to scrub [the sink]
hands_on_hazard: |
  3 rinse [the plates] under the tap
  4 wash the {vegetables|lettuce|fruit} under running water
  2 hold the bottles under [the tap] to fill them
  20 cook an omelette on [the stove], stirring and flipping
  8 scramble some eggs
  20 make pancakes on [the hob]
  12 fry the bacon and eggs
parallel: |
  60 run [the dishwasher]
  60 start [the dishwasher]
  60 put [the dishwasher] on
  60 let [the dishwasher] do the dishes
  60 have [the dishwasher] wash the plates
  60 wash the dishes in [the dishwasher]
  60 use [the dishwasher] to clean the dishes
  90 set [the dishwasher] to eco and *start it
  30 run a {quick|rinse|hot} cycle on [the dishwasher]
  60 load and *start [the dishwasher]
  60 get [the dishwasher] going
  50 wait for [the dishwasher] to finish
  4 heat {the soup|the food|my lunch|a meal} in [the microwave]
  3 reheat the leftovers in [the microwave]
  3 microwave the {popcorn|rice|porridge}
  8 defrost the {chicken|bread|mince} in [the microwave]
  4 use [the microwave] to {heat food|warm up dinner}
  2 warm the milk in [the microwave]
  3 nuke the curry
  4 pop the pasta in [the microwave] to heat up
  4 boil [the kettle]
  4 put [the kettle] on
  4 boil some water in [the kettle]
  30 leave the descaler to work in [the kettle]
  6 brew {a pot of|some} coffee
  6 make coffee with [the coffee machine]
  6 let [the coffee maker] brew
  15 run the descaling program on [the coffee machine]
  4 steep the tea
  4 let the tea brew in [the teapot]
  3 toast some bread in [the toaster]
  25 cook rice in [the rice cooker]
  25 have [the rice cooker] make the rice
  240 cook the stew in [the slow cooker]
  180 make a loaf in [the bread maker]
  15 cook the {chips|wings} in [the air fryer]
  10 let [the stand mixer] knead the dough
  12 preheat [the oven]
  12 heat [the oven] {up|to 200|to 180 degrees}
  15 put the pizza in [the oven] to bake
  40 bake {a cake|the bread|cookies} in [the oven]
  120 run the self-cleaning cycle of [the oven]
  20 keep the food warm in [the oven]
  30 let the cleaner sit in [the oven]
  120 defrost [the freezer]
  40 chill the {drinks|wine|beer} in [the fridge]
  30 use [the refrigerator] to cool the drinks
  120 make ice in [the freezer]
  120 freeze the leftovers
  90 thaw the {fish|meat|berries}
  20 soak [the pans]
  20 soak the dishes in [the sink]
  30 leave [the casserole dish] to soak
  30 let [the dishes] drip dry
  10 sterilise the bottles in [the steriliser]
  15 run [the extractor fan]
  10 let the water filter through [the jug]
  20 let the wine breathe
  40 cook dinner in [the oven]
  10 warm the plates in [the oven]
  30 churn the ice cream in [the machine]
parallel_hazard: |
  4 fill [the sink] with {hot|soapy} water
  3 leave [the tap] running
  10 boil {a pot of|some} water on [the stove]
  10 boil {the|some|6} eggs
  12 cook the pasta
  18 cook the rice on [the hob]
  10 heat the soup on [the stove]
  30 leave the stew on [the hob]
  6 put the moka pot on [the burner]
  20 use [the stove] to boil the potatoes
