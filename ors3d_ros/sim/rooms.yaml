# How rooms are furnished. Lengths are metres, and a pair of numbers is a range to draw from.
#
# A step names a rule of placement.py, `any` of the classes that it draws from, and a `count`
# (1 by default). With `alike` they are usually one model. `height` is a hung object's lower edge,
# `clear` is the floor kept free in front, and `then` are steps around each object placed.
kinds:
  kitchen:
    size: [[3.2, 3.2, 2.4], [5.6, 5.0, 2.9]]
    steps:
      - {rule: fitted}
      - &door {rule: wall, any: [door], clear: 0.8}
      - rule: open
        any: [dining table, dining table, table, kitchen island]
        then: [&chairs {rule: around, any: [chair, chair, chair, chair, stool], count: [2, 6]}]
      - &windows {rule: hung, any: [window, window, blinds], count: [1, 2], height: [0.85, 1.1]}
      - {rule: wall, any: [trash can, trash can, recycling bin], count: [1, 3]}
      - {rule: wall, count: [0, 3], clear: 0.4,
         any: [cabinet, shelf, table, water cooler, mini fridge, radiator, washing machine, dryer]}
      - {rule: hung, count: [1, 4], height: [1.2, 1.7],
         any: [picture, clock, shelf/hanging, bulletin board, paper towel dispenser, towel]}
      - {rule: wall, count: [1, 4],
         any: [broom, bucket, box, plant, step stool, bag, fire extinguisher, stool, mat]}
      - &switch {rule: hung, any: [light switch], count: [0, 2], height: [1.05, 1.25]}
  living room:
    size: [[3.6, 3.3, 2.4], [6.0, 5.0, 3.0]]
    steps:
      - *door
      - rule: wall
        any: [sofa]
        count: [1, 2]
        then:
          - {rule: before, any: [coffee table, coffee table, ottoman]}
          - {rule: beside, any: [side table, side table, floor lamp], count: [0, 2]}
      - {rule: wall, any: [tv stand], clear: 0.6,
         then: [{rule: beside, any: [speaker, plant], count: [0, 2]}]}
      - *windows
      - {rule: open, any: [armchair, armchair, armchair, beanbag], count: [1, 3], alike: true}
      - {rule: open, any: [dining table, table], count: [0, 1], then: [*chairs]}
      - {rule: wall, count: [3, 8], clear: 0.4,
         any: [bookshelf, bookshelf, cabinet, shelf, piano, fireplace, radiator, desk, bench, curtain]}
      - {rule: open, any: [rug], count: [0, 1]}
      - &pictures {rule: hung, count: [2, 6], height: [1.1, 1.6],
                   any: [picture, picture, picture, clock, mirror, shelf/hanging]}
      - {rule: wall, count: [2, 6],
         any: [plant, plant, floor lamp, guitar, trash can, box, chair, storage bin, side table]}
      - {rule: open, any: [toy, ball, shoes, backpack, box, bag, stool], count: [0, 3]}
      - *switch
  bedroom:
    size: [[3.1, 3.1, 2.4], [5.2, 4.6, 2.8]]
    steps:
      - rule: wall
        any: [bed, bed, bed, bed, bed, bed, bed, bunk bed]
        then: [{rule: beside, any: [nightstand], count: [1, 2]}]
      - *door
      - {rule: wall, any: [wardrobe, dresser], count: [1, 2], clear: 0.5}
      - {rule: wall, any: [desk], count: [0, 1],
         then: [&seat {rule: tucked, any: [office chair, office chair, chair]}]}
      - *windows
      - {rule: wall, count: [1, 4], clear: 0.3,
         any: [bookshelf, shelf, dresser, armchair, radiator, curtain, cabinet, crib, bed, mini fridge]}
      - {rule: open, any: [rug], count: [0, 1]}
      - *pictures
      - {rule: wall, count: [2, 5],
         any: [laundry basket, trash can, suitcase, guitar, plant, floor lamp, storage bin, chair]}
      - {rule: open, count: [1, 5],
         any: [shoes, shoes, backpack, bag, clothes, jacket, box, toy, drying rack, ottoman]}
      - *switch
  bathroom:
    size: [[2.2, 2.0, 2.3], [3.7, 3.2, 2.7]]
    tiled: true
    steps:
      - {rule: wall, any: [bathtub, bathtub, shower], clear: 0.4}
      - {rule: wall, any: [shower curtain], count: [0, 1]}
      - rule: wall
        any: [toilet]
        clear: 0.5
        then: [{rule: beside, any: [toilet brush, trash can], count: [1, 2]}]
      - rule: wall
        any: [sink, bathroom vanity]
        clear: 0.5
        then: [{rule: over, any: [mirror]}]
      - {rule: wall, any: [door], clear: 0.6}
      - {rule: wall, count: [0, 3], clear: 0.3,
         any: [washing machine, washing machine, dryer, cabinet, shelf, radiator]}
      - {rule: hung, any: [window, blinds], count: [0, 1], height: [1.0, 1.2]}
      - {rule: hung, any: [towel], count: [1, 4], height: [0.7, 1.1]}
      - {rule: hung, any: [toilet paper], count: [1, 2], height: [0.55, 0.8]}
      - {rule: hung, count: [0, 3], height: [1.1, 1.5],
         any: [shelf/hanging, paper towel dispenser, picture, wall cabinet]}
      - {rule: wall, any: [laundry basket, trash can, bucket, stool, plant, broom], count: [1, 3]}
      - {rule: open, any: [mat, mat, clothes, shoes], count: [1, 2]}
      - *switch
  office:
    size: [[3.2, 3.0, 2.5], [6.2, 5.0, 3.1]]
    steps:
      - *door
      - {rule: wall, any: [desk], count: [1, 4], alike: true,
         then: [*seat, {rule: beside, any: [computer, trash can, filing cabinet], count: [0, 2]}]}
      - {rule: hung, any: [whiteboard, whiteboard, blackboard], count: [1, 2], height: [0.85, 1.05]}
      - *windows
      - {rule: open, any: [table, table, desk], count: [0, 2],
         then: [{rule: around, any: [office chair, chair], count: [2, 6]}]}
      - {rule: wall, any: [copier], count: [0, 1], clear: 0.5}
      - {rule: wall, count: [3, 8], clear: 0.4,
         any: [bookshelf, bookshelf, filing cabinet, cabinet, shelf, table, water cooler,
               sofa, radiator, mini fridge]}
      - {rule: hung, any: [bulletin board, picture, clock, shelf/hanging], count: [1, 4],
         height: [1.1, 1.7]}
      - {rule: wall, count: [2, 6],
         any: [trash can, trash can, recycling bin, box, box, plant, chair, fire extinguisher]}
      - {rule: open, any: [office chair, chair, backpack, box, bag, storage bin], count: [0, 3]}
      - *switch

# The units of a fitted kitchen, most wanted first, and what fills the space between them.
fitted:
  units:
    - {chance: 1.0, any: [kitchen cabinet/hollow]}
    - {chance: 0.9, any: [stove, stove, oven]}
    - {chance: 0.9, any: [refrigerator]}
    - {chance: 0.7, any: [dishwasher]}
    - {chance: 0.3, any: [washing machine]}
  fillers: [kitchen cabinet/door, kitchen cabinet/drawers]

# What lies on each class: `first` are tried once each, then `count` different entries of `any`.
surfaces:
  counter:
    first: [microwave]
    count: [2, 6]
    any: [kettle, toaster, coffee maker, toaster oven, mixer, rice cooker, knife block, pot, bowl,
          cutting board, paper towel roll, bottle, cup, plate, fruit bowl, soap dispenser, plant]
  kitchen island: &meal
    count: [1, 6]
    any: [plate, cup, bowl, bottle, fruit bowl, vase, teapot, tray, laptop, paper, plant]
  dining table: *meal
  stove: &cooking {count: [0, 2], any: [pot, kettle]}
  hob: *cooking
  table:
    first: [printer]
    count: [1, 5]
    any: [plant, laptop, paper, book, cup, box, bottle, microwave, coffee maker, telephone, bag]
  desk:
    first: [monitor, keyboard]
    count: [2, 7]
    any: [monitor, laptop, desk lamp, telephone, printer, paper, paper, book, cup, bottle, plant,
          paper tray, speaker, tissue box]
  coffee table:
    count: [1, 4]
    any: [book, remote control, cup, vase, plant, fruit bowl, tray, laptop, tissue box, paper]
  side table: &bedside
    count: [1, 3]
    any: [lamp, lamp, lamp, book, telephone, cup, plant, tissue box, bottle]
  nightstand: *bedside
  tv stand: {first: [tv], count: [0, 2], any: [speaker, remote control, plant, book]}
  dresser: &display
    count: [1, 4]
    any: [lamp, tv, vase, plant, book, box, fan, clothes, speaker, stuffed animal]
  cabinet: &stored {count: [0, 3], any: [box, printer, plant, paper, storage bin, paper tray, fan]}
  filing cabinet: *stored
  shelf: &shelved {count: [2, 7], any: [book, box, vase, plant, bottle, toy, bowl, storage bin]}
  bookshelf: *shelved
  fireplace: {count: [0, 2], any: [vase, plant]}
  mini fridge: {count: [0, 1], any: [microwave, kettle, coffee maker]}
  sofa: {count: [1, 4], any: [cushion, cushion, cushion, blanket, bag]}
  armchair: {count: [0, 1], any: [cushion]}
  bed: {count: [1, 4], any: [pillow, pillow, cushion, blanket, clothes, stuffed animal, laptop]}
  bathroom vanity: &toiletries {count: [1, 3], any: [soap dispenser, shampoo, cup, spray bottle]}
  bathtub: {count: [0, 2], any: [shampoo]}
  washing machine: &laundry {count: [0, 2], any: [clothes, spray bottle, storage bin]}
  dryer: *laundry

# The finish that may replace the largest part of a catalogue model.
repaint:
  {sofa: fabric, armchair: fabric, bed: fabric, beanbag: fabric, curtain: fabric, backpack: fabric,
   bag: fabric, clothes: fabric, jacket: fabric, towel: fabric, shower curtain: fabric,
   suitcase: plastic, office chair: plastic, trash can: plastic, cup: plastic, kettle: plastic,
   toaster: plastic, chair: board, stool: board, bench: board, desk: board, table: board,
   dining table: board, coffee table: board, side table: board, nightstand: board, dresser: board,
   wardrobe: board, cabinet: board, shelf: board, tv stand: board, door: board,
   bathroom vanity: board, refrigerator: appliance, microwave: appliance, printer: appliance}
