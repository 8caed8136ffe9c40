# What procedural surfaces are made of. Each choice is a pattern of finishes.py and the colours,
# in hex, that it may have. A `shared` finish is chosen once a room, any other once an object.
wall:
  shared: true
  choices:
    - [plaster, e9e4d8 f0eee8 dcd6c6 d8dcdc e8dcb8 c8d4c4 bccad8 d8c0b0 b4b0a8]
    - [plaster, e9e4d8 f0eee8 e4e0d8]
floor:
  shared: true
  choices:
    - [planks, b98a58 8a5c38 d0b084 5c4030 9a9084]
    - [tiles, d8d2c4 a8a8a4 b87858 585858 c8b89c]
    - [fabric, 70747c 8c8070 4c5468 b0a48c 605048]
splashback:
  shared: true
  choices: [[mosaic, f0f0ec c8dce0 d8ccb0 90a898 787c80]]
front:
  shared: true
  choices:
    - [wood, c8a070 9c6838 6c4428 dcc49c 844428]
    - [plain, f0eee8 e4dcc4 8c9498 44586c 7c947c 303034 983028]
worktop:
  shared: true
  choices: [[speckle, 38383c c8c0b0 88847c e4e0d8 6c5848], [wood, c09860 8c6038]]
appliance: {choices: [[plain, f0f0ee f0f0ee e8e4d8 28282c], [brushed, b4b8bc 989ca0]]}
wood: {choices: [[wood, c8a070 9c6838 6c4428 dcc49c 844428 40302a]]}
board: {choices: [[wood, c8a070 9c6838 6c4428 dcc49c 40302a], [plain, f0eee8 2c2c30 a0a4a8]]}
metal: {choices: [[plain, a8acb0 d0ccbc 303034 707478]]}
steel: {choices: [[brushed, bcc0c4]]}
basin: {choices: [[brushed, 8c9094]]}
white: {choices: [[plain, f2f2f0]]}
grey: {choices: [[plain, 8c8e92 b8b8b4]]}
dark: {choices: [[plain, 18181a 242428]]}
screen: {choices: [[plain, 0c0c10 141820]]}
plastic: {choices: [[plain, 28282c 28282c 707478 e8e8e4 2858b0 388048 b83028 e0c030 d8ccb0]]}
blue: {choices: [[plain, 2050b0 3070c8]]}
fabric:
  choices:
    - [fabric, e8e4dc 888c90 38383c 304878 a03030 487050 c8b490 684830 d8b040 784880 d890a0]
    - [stripes, 6888b8 c87060 98a880 a8a098]
cardboard: {choices: [[plaster, b88c58 c8a070 a87c50]]}
cork: {choices: [[notices, b48858 385880 888880]]}
marker: {choices: [[writing, f0f2f0]]}
chalk: {choices: [[writing, 284434 26282a]]}
art: {choices: [[painting, "808080"]]}
mirror: {choices: [[plaster, b0bcc0 c4c8c4]]}
spines: {choices: [[spines, "706058"]]}
keys: {choices: [[keys, 38383c e0e0dc]]}
slats: {choices: [[slats, e8e6e0 d0c4a8]]}
daylight: {choices: [[plaster, d8e8fc f0f4f8 c4dcf4]]}
