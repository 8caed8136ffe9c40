# Model-labelled. Work that is set going and then left, and hands-on work that sounds like it.
parallel: |
  15 spray [the $hard] {with cleaner |}and *let it {sit|soak|work}
  15 spray [the {oven|shower|grill|tiles}], *leave {it|that}{| to work}
  20 put {bleach|descaler|vinegar|cleaner} in [the {toilet|kettle|sink|drain}] and *{let it sit|let it soak|leave it}
  20 pour {soda|hot water|unblocker} {down|into} [the {drain|sink|pan}], *leave it
  30 fill [the $dish] with {hot|soapy} water and *let it {soak|sit|stand}
  30 put [the $fabric] in {a bucket|cold water|the tub}{ and|,} *{let it soak|leave it}
  40 {start|switch_on|turn_on|plug_in} [the $appliance] and *let it {run|go|work|do its thing}
  40 {start|switch_on|turn_on} [the $device], *leave it{| on| running}
  50 load [the {dishwasher|washer|dryer|bread maker}] and *let it run
  30 {apply|brush_on|rub_in|dab_on} the {glue|polish|stain remover|wax|primer|oil}{ and|,} *{let it|leave it to} {dry|set|sit|cure|sink in}
  20 sprinkle {baking soda|powder|salt} on [the {rug|carpet|mattress}]{ and|,} *{leave it|let it sit}
  60 plug_in [the $gadget]{ and|,} *{leave it|let it charge}
  20 open [the {window|door|fridge|wardrobe}]{ and|,} *leave it{| open}
  30 take_out the {$meat|butter|dough} and *let it {thaw|sit|soften}
  5 {make|pour} the tea and *let it {steep|brew|sit}
  40 {leave|hang|put} [the {duvet|bedding|blankets|pillows|sheets}] {out|outside} to air
parallel_hazard: |
  30 light [the {candle|incense|fire|stove|barbecue}] and *let it burn{| down}
  30 light [the {candle|candles|burner|fireplace}], *leave {it|that}{| burning}
  8 turn_on [the {tap|hose|sprinkler|shower}] and *let it run
  15 put the {$meal|pot|rice} on [the $burner]{ and|,} *{let it simmer|leave it|let it cook}
hands_on: |
  6 {clean|rinse|scrub|wash|wipe} [the $appliance] {filter|seal|tray|drawer|door|vent}
  6 {clean|rinse|change|replace|brush_out|swap} the {filter|seal|gasket|drip tray|nozzle} {of|in|on} [the $appliance]
  4 {empty|clear|scrape_out} the {lint trap|crumb tray|water tank|drip tray|dust bin} {of|in|on} [the $appliance]
  5 {wipe|dry|scrub} {around |}the {rubber seal|door seal|turntable|racks|spray arm|knobs} {of|on|in} [the $appliance]
  5 {take_out|pull_out|remove} the {filter|tray|basket} from [the $appliance] and *{rinse|wash|scrub} it
  4 {get|pick|pull} the {lint|hair|fluff|crumbs} out of [the $appliance]
  15 fill the {holes|cracks|gaps|dents|nail holes} in [the {wall|door|ceiling|fence|floor}]{| with {filler|putty}}
  15 {fill_in|fill_out|fill} {the|my|that} {form|forms|tax return|application|survey|timesheet|paperwork|questionnaire}
  15 fill_in the {hole|holes|potholes|trench|cracks}{| in the lawn| by the gate}
  6 spray [the $hard] and *{wipe|scrub|rub} it {down|clean|dry}
