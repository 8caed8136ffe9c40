# Model-labelled. Each line is typical minutes, then a chore; markup.py has the notation.
hands_on: |
  10 mop [the floor]
  8 sweep [the floor]
  15 vacuum [the carpet]
  15 hoover the {living room|hall|bedroom|landing}
  20 vacuum
  15 mop
  8 sweep_up
  15 tidy_up
  20 dust
  5 make [the bed]
  10 change the sheets on [the bed]
  4 strip [the bed]
  3 fluff [the pillows]
  3 plump_up [the cushions]
  5 flip [the mattress]
  4 take_out [the {trash|rubbish|garbage|recycling}]
  3 take [the bins] out
  2 put a new liner in [the bin]
  5 water [the plants]
  3 mist [the fern]
  3 feed the {cat|dog|fish|rabbit}
  25 walk the dog
  10 brush the dog
  5 scoop [the litter box]
  30 clean_out [the fish tank]
  8 pick_up [the toys]
  8 put [the toys] {in|into|back in} <the box>
  5 put [the books] {on|back on} <the shelf>
  3 hang [the coats] in <the wardrobe>
  3 line_up [the shoes] on <the rack>
  2 bring [the remote] to <the sofa>
  2 fetch [my glasses] [on:from] [landmark:the desk]
  3 carry [the boxes] to <the garage>
  2 move [the chair] over to <the window>
  2 return [the mug] to <the sink>
  2 throw [the newspapers] in <the recycling bin>
  1 draw [the curtains]
  1 close [the window]
  1 shut [the blinds]
  1 lock [the front door]
  1 turn_off [the lights]
  1 turn [the heating] off
  1 switch [the tv] off
  1 unplug [the charger]
  4 change the bulb in [the lamp]
  4 replace the batteries in [the smoke alarm]
  2 set [the clock] to the right time
  2 wind [the clock]
  8 bleed [the radiator]
  10 beat [the rug]
  3 shake_out [the doormat]
  3 roll_up [the rug]
  12 get the dog hair off [the sofa]
  8 get rid of the cobwebs on [the ceiling]
  10 scrub the marks off [the wall]
  4 give [the table] a {quick|good} wipe
  8 give [the floor] a {sweep|mop|once-over}
  6 run the vacuum over [the rug]
  4 run a duster along [the shelves]
  3 run a cloth over [the sideboard]
  10 use the vacuum cleaner to clean [the carpet]
  6 use a damp cloth to wipe [the windowsill]
  8 use a lint roller on [the armchair]
  10 go over [the floor] with the steam mop
  20 pack [the suitcase]
  15 unpack [the bags]
  10 wrap the presents
  5 sort the mail
  3 bring_in the post
  15 polish [the shoes]
  25 declutter the hallway
  20 tidy the {kids' room|lounge|spare room|bedroom}
  30 clean the {whole flat|living room|guest room}
  5 empty the bag of [the vacuum cleaner]
  4 clear the hair from the brushes of [the robot vacuum]
  3 empty the tank of [the dehumidifier]
  6 change the filter in [the air purifier]
  12 sweep the ash out of [the fireplace]
  6 stack the firewood
  5 arrange the flowers in [the vase]
  2 straighten [the picture]
  10 put_up the decorations
  15 take_down [the curtains]
  15 read a story to the kids
  20 help with the homework
  10 call {grandma|the plumber|the landlord}
  20 practise on [the piano]
  6 tune [the guitar]
  20 exercise on [the treadmill]
  20 run on [the treadmill]
  3 let the dog out and *watch him
  2 let the guests in
  1 leave [the keys] on <the hall table>
  2 leave a note on [the fridge]
  5 have a look at [the boiler]
  8 have a go at the stain on [the carpet]
  6 get [the table] cleared
  10 get [the floor] swept
  10 start vacuuming [the stairs]
  8 start dusting [the bookcase]
  10 keep scrubbing [the floor] until it shines
  5 make sure [the desk] is wiped clean
  5 clear everything off [the coffee table]
  8 fill [the bookshelf] with the new books
  2 open [the drawer] and *take out the scissors
  1 blow_out [the candles]
  3 pump_up [the ball] by hand
  5 check that [the windows] are locked
  6 sweep and *mop [the floor]
  6 dust and *polish [the piano]
  4 remove the crumbs from [the high chair]
  7 vacuum [under:under] [landmark:the bed]
  5 sweep [behind:behind] [landmark:the door]
  4 put_away the shopping
  5 put [the blankets] away
  3 wipe [the table] down
  4 clean [the mirror] up a bit
parallel: |
  15 air the {room|bedroom|flat|house}
  15 air_out the {living room|kitchen|basement}
  15 ventilate the room
  15 open [the window] to {air the room|let fresh air in|ventilate the space|get rid of the smell}
  20 leave [the window] open
  15 let some fresh air in through [the window]
  20 prop [the door] open to air the place
  15 keep [the windows] open for ventilation
  15 let the room air
  45 run [the robot vacuum]
  45 let [the roomba] do the floors
  45 have [the robot vacuum] clean the bedroom
  45 send [the robot vacuum] round the flat
  40 set [the robot mop] going
  90 charge [my phone]
  120 charge [the laptop] [on:on] [landmark:the desk]
  90 put [the tablet] on charge
  90 plug_in [the phone] to charge
  120 leave [the vacuum] to charge
  60 let [the headphones] charge
  180 recharge the batteries
  120 dock [the robot vacuum] to recharge
  30 turn [the heating] on
  30 warm_up the room with [the heater]
  30 heat the bedroom
  30 let [the radiator] warm the room
  30 cool the room with [the air conditioner]
  30 use [the fan] to cool the room
  30 have [the ac] cool the house down
  60 purify the air with [the air purifier]
  60 humidify the nursery
  120 let [the dehumidifier] dry out the cellar
  30 diffuse some lavender oil
  30 play some music on [the speaker]
  20 put some music on
  30 play the news on [the radio]
  90 play a film on [the tv]
  25 put a record on [the turntable]
  60 record the match on [the tv]
  30 stream cartoons on [the television] for the kids
  20 light the room with [the floor lamp]
  20 illuminate the hallway with [the ceiling light]
  30 leave [the porch light] on
  20 keep [the lamp] lit
  20 put [the lights] on
  20 warm the bed with [the electric blanket]
  15 let [the floor] dry
  15 wait for [the floor] to dry
  120 leave [the carpet] to dry
  20 let the baking soda sit on [the mattress]
  15 leave the stain remover to work on [the rug]
  10 allow the polish to soak into [the table]
  8 let [the air bed] inflate itself
  30 update the software on [the tv]
  40 download the game on [the console]
  5 let [the router] reboot
  45 let the baby nap
  30 wait for the delivery
  15 set a timer
  40 let [the boiler] heat the water
  30 set [the thermostat] to 21 degrees and *let the house warm up
  30 run the filter of [the aquarium]
  20 freshen the air with [the diffuser]
  30 circulate the air with [the ceiling fan]
  30 show the slideshow on [the screen]
parallel_hazard: |
  60 light [the candles]
  45 let [the candle] burn
  60 light a fire in [the fireplace]
  60 keep the fire going in [the wood stove]
  20 burn some incense
  30 turn_on [the gas fire]
hands_on_hazard: |
  5 stoke the fire in [the fireplace]
  3 seal the letters with wax over a flame
