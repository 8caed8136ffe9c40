# Model-labelled. Verbs to cross with nouns. A key is the kind, then the nouns that fit; a line is
# typical minutes, then the verb with % for its object.
hands_on hard: |
  6 clean
  6 clean
  4 wipe
  4 wipe
  4 dust
  4 wipe_down
  4 wipe_off
  4 dust_off
  8 scrub
  8 scrub_down
  8 polish
  8 wash
  8 wash_down
  6 cleanse
  5 sanitize
  5 sanitise
  5 disinfect
  7 buff
  7 shine
  9 scour
  5 sponge
  5 sponge_down
  5 swab
  5 rub_down
  9 burnish
  9 furbish
  10 degrease
  8 decontaminate
  6 spruce_up
  6 smarten_up
  6 freshen_up
  15 deep-clean
  4 spot-clean
  6 clean_up
  6 clean_off
  4 damp-wipe
  4 towel_off
  6 lather
  10 wax
  8 scrape
  6 purify
  6 sterilize
  6 brighten
  6 spiff_up
  6 refresh
  8 revitalize
  8 rejuvenate
  6 beautify
  8 maintain
  6 tend
  6 attend to %
  6 take care of %
  6 see to %
  6 deal with %
  4 give % a {wipe|clean|polish|scrub|once-over}
  5 get % clean
  5 remove the {dust|stains|fingerprints|dirt} from %
  5 get the {grime|marks|dust} off %
  4 wipe % {down|clean|dry}
  4 spray and *wipe
  7 clean and *polish
  6 dust and *wipe
  4 brush_off
  5 mop_up the spill on %
  5 rid % of dust
  5 eliminate the smudges on %
  4 erase the marks from %
  5 use a cloth to clean %
  5 start {cleaning|wiping|dusting} %
  5 finish {cleaning|scrubbing} %
  5 go over % with a duster
  4 dedust
  6 cleanse and *dry
  4 air
  4 air
  4 air
  4 air_off
  4 aerate
  4 swipe
  4 whisk_off
  4 mop_down
  4 sweep_off
  4 rinse_off
  4 launder
  4 bathe
  4 lave
  4 scrub_up
  4 renew
  4 renovate
  4 revamp
  4 gloss
  4 sleek
  4 neaten_up
  4 de-grime
  4 unsoil
  4 wipe_over
  4 rub
  4 brush_down
  4 hygienize
  4 expunge the dirt from %
  5 perform a cleaning of %
  5 conduct upkeep on %
  5 restore the shine of %
  4 clear the dust from %
hands_on thing: |
  3 inspect
  3 check
  3 examine
  3 look_over
  3 assess
  3 survey
  4 scrutinize
  3 verify the condition of %
  3 measure
  2 photograph
  2 label
  15 repair
  15 fix
  12 mend
  20 restore
  25 refurbish
  3 adjust
  3 reposition
  3 move
  3 shift
  4 relocate
  3 align
  3 realign
  2 straighten
  2 rotate
  3 secure
  3 cover
  3 uncover
  10 replace
  8 decorate
  8 adorn
  3 position
  3 center
  2 lift
  8 touch_up
hands_on stocked: |
  10 organize
  10 organise
  8 tidy
  8 tidy_up
  8 arrange
  10 rearrange
  10 reorganize
  12 declutter
  10 sort
  10 sort_out
  12 sort through %
  5 clear
  8 clear_out
  5 empty
  6 neaten
  6 straighten_up
  8 restock
  8 stock
  8 replenish
  10 systematize
  10 order the things in %
  12 categorize the contents of %
  15 catalogue the items in %
  12 inventory
  10 unclutter
  10 streamline
  8 marshal the clutter on %
  8 put % in order
  8 arrange the items on %
  6 unpack
  6 pack
  5 search
  5 rummage through %
  12 purge
  8 collate the papers on %
  8 consolidate the things in %
  6 line
hands_on soft: |
  8 vacuum
  8 hoover
  4 brush
  3 fluff
  3 fluff_up
  3 plump
  3 smooth
  3 smooth_out
  3 shake_out
  5 beat
  15 shampoo
  12 steam-clean
  4 lint-roll
  5 groom
  5 deodorize
  3 flatten
  3 pat_down
  4 air
  4 aerate
  3 spritz
  3 flip
  6 clean
  4 tidy
  4 arrange
  4 de-fluff
hands_on fabric: |
  3 fold
  3 fold_up
  3 hang
  3 hang_up
  2 roll_up
  2 unfold
  2 spread_out
  2 drape
  10 stitch
  10 patch
  8 hand-wash
  3 wring_out
  2 tuck_in
hands_on device: |
  1 turn_off
  1 switch_off
  1 power_down
  1 shut_off
  1 deactivate
  1 unplug
  1 disconnect
  1 turn % off
  1 stop
  15 service
  15 troubleshoot
  15 dismantle
  15 reassemble
  20 install
  8 calibrate
  15 rewire
  25 overhaul
  15 take % apart
  5 tighten the screws of %
  6 replace the fuse in %
hands_on appliance: |
  12 descale
  5 unload
  4 empty
  8 unclog
  6 clean the filter of %
  5 wipe_out
  8 unblock
hands_on plant: |
  3 water
  6 prune
  5 trim
  2 mist
  12 repot
  3 fertilize
  3 hydrate
  3 irrigate
  3 feed
  4 nurture
  3 moisten
hands_on dish: |
  3 wash
  2 rinse
  2 rinse_out
  2 dry
  3 put_away
  2 stack
  2 fetch
  2 grab
  2 stow
  2 discard
  2 collect
  2 gather_up
  2 retrieve
  2 dispose of %
parallel device: |
  20 turn_on
  20 turn_on
  20 switch_on
  20 switch_on
  20 turn % on
  20 switch % on
  20 power_on
  20 power_up
  20 activate
  20 put_on
  20 put % on
  20 flick_on
  20 flip_on
  20 click_on
  20 energize
  20 enable
  20 engage
  20 actuate
  20 leave % on
  20 keep % on
  20 have % on
  20 get % on
  20 pop % on
  20 stick % on
  20 power
  20 plug_in and *switch_on
  20 turn_on % and *leave it
  20 switch % back on
  20 start_up
  20 fire_up
  20 bring % online
  20 toggle_on
  20 operate
  20 keep % switched on
  20 get % turned on
  20 make sure % stays on
  20 reactivate
  20 awaken
  20 rouse
  20 electrify
  20 mobilize
  20 animate
  20 set_on
  20 bring % to life
  20 supply power to %
  20 put % into operation
  20 initiate the operation of %
  20 commence operating %
  20 make use of %
  20 employ
  20 utilize
  20 set % in action
parallel appliance: |
  40 run
  40 run
  40 start
  40 start
  40 set % going
  40 get % {going|running|started}
  40 let % run
  40 leave % running
  40 keep % running
  40 have % run
  40 set % to run
  40 allow % to run
  40 kick_off
  40 launch
  40 initiate
  40 commence a cycle on %
  40 begin a cycle on %
  40 trigger
  40 set_off
  40 crank_up
  40 press start on %
  40 hit the start button on %
  40 program and *start
  40 let % do its {job|work|thing}
  40 leave % to {work|finish}
  40 wait for % to finish
  40 put % to work
  40 run % {on low|on high|on eco|at level 2|on program 3}
  40 cycle
  10 warm_up
  10 let % warm up
  40 set % in motion
  40 spin_up
  40 initialize
  40 utilize % on its automatic setting
parallel screen: |
  5 boot
  5 boot_up
  5 reboot
  5 wake_up
  20 let % {play|update}
  20 leave % playing
  20 play {music|something} on %
parallel light: |
  20 light
  20 light_up
  20 illuminate
  20 let % shine
  20 brighten the room with %
  20 use % to light the room
parallel gadget: |
  60 charge
  60 charge
  60 recharge
  60 charge_up
  60 juice_up
  60 put % on {charge|the charger}
  60 plug % in to charge
  60 let % charge
  60 leave % charging
  60 top_up the battery of %
parallel fabric: |
  30 soak
  30 let % {soak|dry|air out}
  30 leave % to {soak|dry}
  60 machine-wash
  45 tumble-dry
  30 steep % in soapy water
parallel dish: |
  20 soak
  20 leave % soaking
  20 let % {soak|cool|drain}
  20 immerse % in hot water to soak
parallel_hazard basin: |
  8 fill
  8 fill_up
  8 fill % with {water|hot water|warm water}
  8 let % fill
  8 run water into %
  8 leave the tap running in %
parallel_hazard burner: |
  15 turn_on
  15 light
  15 ignite
  15 switch_on
  8 preheat
  8 heat_up
  15 leave % on
  15 operate
  12 heat {water|the soup|a pot} on %
  20 use % to {simmer the sauce|boil water|cook the soup}
hands_on furniture: |
  4 air
  4 air
  4 air
  4 air % {off|down}
  4 {air|dust} and *wipe
hands_on openable: |
  1 close
  1 shut
  1 seal
  1 lock
  1 fasten
  1 air
parallel openable: |
  15 open
  15 open
  15 open
  15 open
  15 open
  15 open_up
  15 unseal
  15 unseal
  15 unlock
  15 unlock
  15 unlatch
  15 unfasten
  15 unbolt
  15 unclose
  15 unbar
  15 unshut
  15 unclasp
  15 access
  15 expose
  15 reveal the inside of %
  15 give access to %
  15 give access to %
  15 {provide|grant|gain|allow} access to %
  15 swing_open
  15 pull_open
  15 slide_open
  15 prop_open
  15 throw_open
  15 crack_open
  15 {leave|keep|set} % {open|ajar}
  15 make % accessible
  15 release the latch of %
parallel_hazard spout: |
  8 start
  8 start
  8 open
  8 run
  8 turn_on
  8 activate
  8 engage
  8 operate
  8 initiate the flow of %
  8 release water from %
  8 let % {run|flow}
  8 set % flowing
  8 unstop
  8 draw water from %
