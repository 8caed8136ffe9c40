# Model-labelled. Each line is typical minutes, then a chore; markup.py has the notation.
hands_on: |
  20 sand [the tabletop]
  10 saw the planks to length
  8 drill the holes in [the wall]
  40 assemble [the bookcase]
  20 put_up a shelf
  8 hang [the picture] on <the wall>
  5 tighten the screws on [the chair]
  3 oil the hinges of [the door]
  20 fix [the leaky tap]
  30 paint [the wall]
  20 varnish [the bench]
  8 glue and *clamp the joint
  10 fill the cracks with filler
  10 tape_off the skirting
  15 plane the edge of [the door]
  8 sharpen the chisels
  12 sort the screws
  8 sweep_up the sawdust
  6 hang [the tools] on <the pegboard>
  15 patch the tyre of [the bike]
  5 pump_up the tyres
  6 grease the chain
  25 change the oil in [the car]
  6 clean the paint brushes
  5 measure [the window] for blinds
  12 level the bed of [the 3d printer]
  4 scrape the print off [the 3d printer]
  15 rewire [the lamp]
  15 turn a bowl on [the lathe]
  5 mix the cement
  25 strip the paint from [the dresser]
  3 swap the battery in [the drill]
  10 hammer the nails back into [the floorboards]
  8 apply a second coat to [the cabinet]
hands_on_hazard: |
  12 solder the wires
  15 weld the bracket
  8 braze the pipe with the blowtorch
  10 iron_on the edge banding
parallel: |
  60 let the paint dry
  45 wait for the glue to set
  90 leave the varnish to harden
  120 allow the {resin|epoxy|concrete} to cure
  40 let the filler dry on [the wall]
  120 print the bracket on [the 3d printer]
  120 have [the 3d printer] make the part
  40 let [the cnc] mill the panel
  20 run the job on [the laser cutter]
  60 charge [the drill]
  180 trickle-charge the car battery
  30 soak [the brushes] in white spirit
  60 leave the bolts in rust remover
  10 clean the parts in [the ultrasonic bath]
  6 let [the compressor] build pressure
  20 run [the dust extractor]
  20 ventilate the workshop
  10 cure the print under [the uv lamp]
  5 warm_up [the glue gun]
  120 tumble the stones in [the polisher]
  15 let the stripper work on [the door]
  30 let the engine cool
parallel_hazard: |
  4 heat_up [the soldering iron]
  240 fire the pots in [the gas kiln]
  20 let [the forge] come up to heat
