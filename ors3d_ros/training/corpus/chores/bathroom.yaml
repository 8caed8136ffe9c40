# Model-labelled. Each line is typical minutes, then a chore; markup.py has the notation.
hands_on: |
  8 scrub [the toilet]
  12 scrub [the bathtub]
  12 clean [the shower]
  3 squeegee [the shower door]
  20 scrub the grout
  25 clean the bathroom
  3 polish [the taps]
  8 pull the hair out of [the drain]
  8 plunge [the toilet]
  1 flush [the toilet]
  2 replace [the toilet roll]
  2 refill [the soap dispenser]
  3 change [the towels]
  2 hang [the towel] on <the rail>
  2 put [the shampoo] on <the shelf>
  8 go through [the medicine cabinet]
  6 wipe the mould off [the tiles]
  3 wipe the toothpaste off [the sink]
  8 rehang [the shower curtain]
  30 reseal [the bath]
  2 shake_out [the bath mat]
  5 dust the grille of [the extractor fan]
  20 bathe the {dog|baby}
  3 dry [the floor] with a towel
  6 dry the dog with [the hair dryer]
  8 scrape the limescale off [the shower head]
  4 disinfect the seat of [the toilet]
  4 restock the toiletries
  5 wash [the basin] with soap
  5 wash_out [the soap dish]
  6 give [the tub] a good scrub
  2 change the head of [the toothbrush]
hands_on_hazard: |
  3 rinse [the bathtub] with the shower running
  3 rinse the mop under [the tap]
  4 hose_down [the shower] with the water on
parallel: |
  15 let the bleach sit in [the toilet]
  30 soak [the shower head] in vinegar
  20 leave the drain cleaner to work in [the sink]
  10 let the spray act on [the tiles]
  15 run [the bathroom fan]
  15 air the bathroom
  20 warm the towels on [the heated rail]
  60 charge [the electric toothbrush]
  30 heat the water with [the water heater]
  5 let [the bathtub] drain
  30 soak the bath mat in [the tub]
  240 leave the sealant to cure
  20 warm the bathroom up
  15 leave [the combs] soaking in disinfectant
parallel_hazard: |
  10 run {a|me a|the kids a} bath
  10 fill [the bathtub]
  10 fill [the tub] with warm water
  10 draw a bath
  10 let [the bath] fill up
  3 fill [the bucket] under the tap
  4 let [the shower] run until it is warm
  5 run [the hot tap] to flush the pipes
  3 turn_on [the faucet] to fill the basin
  3 fill_up [the washbasin]
