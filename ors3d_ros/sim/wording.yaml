# Ways to say each relation. {0} is the target and {1}, {2} are landmarks, each with its article.
# A superlative goes inside the target's phrase, so it is listed as an adjective.
sentences:
  NONE: ["{0}"]
  NEAR: ["{0} next to {1}", "{0} near {1}", "{0} by {1}", "{0} beside {1}", "{0} close to {1}"]
  NEAREST: ["{0} nearest to {1}", "{0} closest to {1}", "{0} that is closest to {1}"]
  FARTHEST: ["{0} farthest from {1}", "{0} furthest away from {1}"]
  "ON": ["{0} on {1}", "{0} on top of {1}", "{0} that sits on {1}"]
  HOLDING: ["{0} with {1} on it", "{0} that holds {1}"]
  ABOVE: ["{0} above {1}", "{0} over {1}"]
  UNDER: ["{0} under {1}", "{0} below {1}", "{0} beneath {1}"]
  BETWEEN: ["{0} between {1} and {2}", "{0} in between {1} and {2}"]
  IN_FRONT: ["{0} in front of {1}"]
  BEHIND: ["{0} behind {1}"]
  OPPOSITE: ["{0} opposite {1}", "{0} across from {1}", "{0} facing {1}"]
  LEFT: ["{0} to the left of {1}", "{0} left of {1}"]
  RIGHT: ["{0} to the right of {1}", "{0} right of {1}"]
  CORNER: ["{0} in the corner", "{0} in a corner of the room"]
  MIDDLE: ["{0} in the middle of the room", "{0} in the centre of the room"]
adjectives:
  LARGEST: [largest, biggest]
  SMALLEST: [smallest]
  HIGHEST: [highest, uppermost]
  LOWEST: [lowest]

# Classes whose front anyone would agree on, and so can have a left, a right and a behind.
fronted: [armchair, bed, bookshelf, cabinet, copier, desk, dishwasher, door, dresser, dryer,
  filing cabinet, fireplace, laptop, microwave, monitor, oven, piano, printer, refrigerator, sink,
  sofa, stove, toilet, tv, tv stand, wardrobe, washing machine, whiteboard, blackboard, window]

# Model-labelled shades of each colour name, in hex. A surface takes the name of the nearest.
colours:
  white: f8f8f8 e4e4e4 f0eee4
  grey: c4c4c4 a0a4a8 808080 606064
  black: 080808 242428 3c3c3c
  beige: e4dcc4 d8c8a8 c8b490
  brown: c8a070 b08450 9c6838 844428 684830 483020
  red: e02020 a03030 701818
  orange: f08820 e06820
  yellow: f0e030 d8b040
  green: 40c040 487050 204820 88a870
  blue: 2040d0 304878 6888b8 a0c4e8 182848 30a0c0
  purple: 784880 9060c0
  pink: d890a0 f0b0d0

# Model-labelled: what things of a class are most often made of.
materials:
  wood: [door, shelf, cabinet, wall cabinet, kitchen cabinet, desk, table, dining table, coffee table,
    side table, nightstand, tv stand, dresser, wardrobe, bookshelf, chair, stool, bench, crib, piano]
  stainless steel: [refrigerator, mini fridge, microwave, stove, oven, dishwasher, range hood, pot, sink]
  metal: [radiator, filing cabinet, fire extinguisher, kettle, toaster, washing machine, dryer, lamp]
  plastic: [trash can, recycling bin, storage bin, printer, keyboard, telephone, bottle, bucket,
    soap dispenser, paper towel dispenser, laundry basket, monitor, blinds, toy]
  ceramic: [toilet, bathtub, cup, plate, bowl, vase, teapot]
  fabric: [sofa, armchair, cushion, pillow, curtain, towel, blanket, rug, bed, office chair, backpack]
  leather: [ottoman, shoes, bag]
  glass: [window, mirror, shower]
  paper: [paper, book, toilet paper]
  cardboard: [box, tissue box]
  stone: [counter, fireplace]
