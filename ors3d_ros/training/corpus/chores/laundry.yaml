# Model-labelled. Each line is typical minutes, then a chore; markup.py has the notation.
hands_on: |
  12 fold [the {laundry|clothes|towels}]
  8 sort the laundry into lights and darks
  5 load [the washing machine]
  4 unload [the washer]
  4 empty [the dryer]
  2 clean the lint trap of [the dryer]
  5 wipe the seal of [the washing machine]
  6 scrub the detergent drawer of [the washer]
  4 move [the wet clothes] to <the dryer>
  3 put [the dirty clothes] in <the hamper>
  10 hang_up the washing
  10 hang [the shirts] on <the drying rack>
  10 peg_out the sheets
  6 bring_in the washing
  8 put_away the clean clothes
  6 put [the folded towels] in <the closet>
  6 pair the socks
  12 wash [the sweater] by hand
  4 wring_out [the towels]
  4 rub stain remover into the collar
  8 sew a button on [the coat]
  20 hem the trousers
  15 darn the socks
  20 mend the jeans on [the sewing machine]
  5 brush the lint off [the jacket]
  3 empty the pockets
  2 fold_up [the ironing board]
  4 collect the dirty laundry
  2 carry [the laundry basket] upstairs
  10 start folding the sheets
  10 do the folding
  3 take the load out of [the tumble dryer]
  8 steam [the curtains] with the hand steamer
  10 drain the pump of [the washing machine] into a tray
  4 unload it
  4 empty it
  8 fold them
  8 hang it {up|out}
  5 put them away
  3 wipe it down
  3 take it out
  3 dry it with a cloth
  4 scrub them
  3 serve it
hands_on_hazard: |
  20 iron [the shirts]
  30 do the ironing
  8 press the trousers with [the iron]
  10 iron the tablecloth on [the ironing board]
  6 iron my {dress|uniform|blouse}
  5 run the iron over the napkins
  4 rinse the swimsuits under [the tap]
parallel: |
  60 run [the washing machine]
  60 start a load of {laundry|whites|darks}
  60 do {a load of|the} laundry
  60 put a wash on
  60 wash the {clothes|sheets|towels} in [the washing machine]
  70 wash the bedding at {40|60|30 degrees}
  60 use [the washer] to wash the clothes
  60 let [the washing machine] do its thing
  60 have [the machine] wash the towels
  60 throw a load in [the washer] and *start it
  45 machine-wash the curtains
  60 launder the linens in [the washing machine]
  12 run a spin cycle
  30 set [the washer] to delicate and *let it run
  70 run an empty hot wash to clean [the washing machine]
  45 dry the {clothes|laundry|towels} in [the dryer]
  45 tumble-dry the sheets
  45 put [the dryer] on
  40 let [the dryer] finish
  120 let the laundry dry on [the rack]
  120 leave the shirts to dry
  120 air-dry the jumpers
  30 soak the stained shirt in [the bucket]
  30 presoak the whites
  40 leave the cloths in bleach
  40 wait for the wash to end
  60 leave [the duvet] outside to air
  45 let the dye take
  60 kick_off the laundry
  20 let it {soak|dry|sit|cool}
  20 leave them to {soak|dry|cool}
  40 run it
  30 switch it on
parallel_hazard: |
  4 let [the iron] heat up
  4 turn_on [the iron]
  4 preheat [the iron]
  5 fill [the laundry tub] from the tap
