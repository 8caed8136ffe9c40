# Model-labelled. Each line is typical minutes, then a chore; markup.py has the notation.
hands_on: |
  35 mow the lawn
  30 cut the grass
  20 rake the leaves
  25 weed the {flower beds|path|vegetable patch}
  30 trim [the hedge]
  20 prune [the roses]
  8 deadhead the geraniums
  15 repot [the fern]
  20 plant the {bulbs|seedlings}
  12 sow the carrots
  30 dig_over the border
  12 turn the compost
  15 spread the mulch
  8 water the tomatoes with the can
  15 pick the {apples|beans|strawberries}
  10 sweep the {patio|porch|balcony}
  30 pressure-wash the deck
  25 shovel the snow
  30 clear the gutters
  3 fill [the bird feeder]
  3 coil_up [the hose]
  12 scrub [the barbecue]
  10 skim the leaves off [the pool]
  30 wash [the car]
  15 vacuum the inside of [the car]
  5 scrape the ice off [the windscreen]
  45 paint [the fence]
  25 chop the firewood
  3 wheel [the bins] to <the kerb>
  4 put [the tools] in <the shed>
  5 cover [the garden furniture]
  8 unblock the nozzle of [the sprinkler]
  10 change the blades on [the robot mower]
  5 collect the eggs
  5 feed the chickens
  10 stake the sunflowers
  15 edge the lawn
  6 fertilise [the houseplants]
  15 blow the leaves off the drive
hands_on_hazard: |
  10 water the beds with [the hose]
  8 hose_off the patio
  20 barbecue the sausages, turning them
  12 burn the weeds with the torch
parallel: |
  60 let [the robot mower] cut the lawn
  60 have [the robot mower] do the grass
  60 send_out [the mower robot]
  120 run [the pool pump]
  90 heat [the hot tub]
  40 warm_up [the sauna]
  30 air the greenhouse
  60 charge the battery of [the mower]
  240 charge [the car]
  180 plug_in [the e-bike]
  120 soak the seeds
  20 stand [the orchid] in water to soak
  120 switch_on [the grow lights]
  60 let the weedkiller take effect
  120 leave [the cushions] in the sun to dry
  20 pump_out the pond with [the electric pump]
  10 let [the car] defrost
  30 run the timed irrigation program
parallel_hazard: |
  20 run [the sprinkler]
  20 water the lawn with [the sprinklers]
  30 fill [the paddling pool]
  20 leave [the hose] running in the pond
  20 light [the barbecue] and *let the coals heat
  12 preheat [the gas grill]
  45 let the bonfire burn down
