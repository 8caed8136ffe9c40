# Furniture built from simple solids, for classes where the catalogue has little or nothing.
# size: the least and the greatest width, depth and height, in metres.
# solids: form, finish, then left, right, front, back, bottom and top, in percent of the size.
# A form is box, drum (axis up), disc (axis to the front), tub (open, tapering) or pad (rounded).
# After the bounds, `xN+S` or `zN+S` makes N copies, S percent apart along that axis.
# A design's name is its label, less any `/variant`. A `mounted` one can't stand on the floor, so it
# is used only where its full name is asked for.
kitchen cabinet/door:
  size: [[0.4, 0.58, 0.87], [0.6, 0.58, 0.87]]
  solids: [box dark 0 100 16 100 0 12, box front 0 100 8 100 12 100, box dark 0 100 7.5 8 12 100,
    box front 1 99 4 8 12 79, box front 1 99 4 8 80 99, box steel 30 70 0 4 88 90,
    box steel 84 88 0 4 55 74]
kitchen cabinet/drawers:
  size: [[0.4, 0.58, 0.87], [0.8, 0.58, 0.87]]
  solids: [box dark 0 100 16 100 0 12, box front 0 100 8 100 12 100, box dark 0 100 7.5 8 12 100,
    box front 1 99 4 8 12 40 z3+29.3, box steel 30 70 0 4 32 34 z3+29.3]
kitchen cabinet/hollow:
  size: [[0.8, 0.58, 0.87], [0.9, 0.58, 0.87]]
  solids: [box dark 0 100 16 100 0 12, box front 0 2 8 100 12 100 x2+98,
    box dark 0 100 8 9 12 100, box front 0.5 49.5 4 8 12 99 x2+50, box steel 43 45 0 4 70 90 x2+12]
wall cabinet:
  size: [[0.6, 0.34, 0.7], [0.9, 0.34, 0.7]]
  solids: [box front 0 100 14 100 0 100, box dark 0 100 13 14 0 100,
    box front 0.5 49.5 7 13 0 100 x2+50, box steel 43 45 0 7 8 30 x2+12]
counter:
  size: [[1.0, 0.61, 0.04], [2.0, 0.61, 0.04]]
  solids: [box worktop 0 100 0 100 0 100]
kitchen island:
  size: [[1.1, 0.65, 0.88], [1.9, 0.95, 0.95]]
  solids: [box dark 6 94 12 88 0 10, box front 3 97 8 94 10 96, box worktop 0 100 0 100 96 100,
    box front 4 34 5 8 11 94 x3+31, box steel 13 25 2 5 84 86 x3+31]
sink/inset:
  mounted: true
  size: [[0.8, 0.5, 0.46], [0.8, 0.5, 0.46]]
  solids: [box steel 0 100 0 7 37 41, box steel 0 100 80 100 37 41, box steel 0 5 7 80 37 41 x2+95,
    box basin 4 96 6 81 0 2, box basin 4 5.2 6 81 2 40 x2+90.8, box basin 4 96 6 7.2 2 40,
    box basin 4 96 79.8 81 2 40, box steel 48 52 7 80 2 38, drum dark 23 31 38 51 2 3 x2+46,
    drum steel 48 52 87 93 41 97, disc steel 48.2 51.8 48 93 93 100, drum steel 48 52 46 52 82 97,
    drum steel 34 40 85 95 41 53 x2+26]
dishwasher:
  size: [[0.6, 0.58, 0.86], [0.6, 0.58, 0.86]]
  solids: [box dark 1 99 14 100 0 11, box appliance 0 100 6 100 11 85, box grey 0 100 6 100 86 100,
    box dark 58 88 5 6 90 96, disc dark 10 14 5 6 92 95 x4+9, box steel 10 90 0 6 77 80]
stove:
  size: [[0.55, 0.62, 1.03], [0.76, 0.66, 1.08]]
  solids: [box appliance 0 100 7 100 2 86, box dark 3 97 12 95 0 2, box screen 12 88 6 7 28 60,
    box steel 8 92 0 7 66 68.5, box dark 0 100 6.5 7 17 18 z2+55, disc dark 10 18 3 7 77 82 x5+18,
    box appliance 0 100 90 100 86 100, box screen 36 64 89 90 91 97,
    drum steel 10 44 14 46 86 86.5 x2+46, drum dark 13 41 17 43 86 87.5 x2+46,
    drum steel 10 44 53 85 86 86.5 x2+46, drum dark 13 41 56 82 86 87.5 x2+46]
hob:
  size: [[0.56, 0.5, 0.025], [0.58, 0.52, 0.025]]
  solids: [box screen 0 100 0 100 0 60, drum grey 10 42 10 45 60 100 x2+48,
    drum grey 13 39 58 88 60 100 x2+48]
microwave:
  size: [[0.45, 0.32, 0.26], [0.58, 0.4, 0.33]]
  solids: [box appliance 0 100 7 100 4 100, box dark 5 95 14 92 0 4, box screen 6 66 6 7 17 87,
    box steel 70 73 0 7 14 90, box screen 79 96 6 7 78 90, box dark 79 83 6 7 16 22 z5+12,
    box dark 85.5 89.5 6 7 16 22 z5+12, box dark 92 96 6 7 16 22 z5+12]
refrigerator:
  size: [[0.58, 0.64, 1.55], [0.8, 0.74, 1.9]]
  solids: [box appliance 0 100 16 100 1 100, box dark 1 99 14 98 0 99,
    box appliance 0 100 6 14 4 66, box appliance 0 100 6 14 67 100, box steel 7 11 0 6 38 62,
    box steel 7 11 0 6 70 86]
mini fridge:
  size: [[0.45, 0.48, 0.55], [0.55, 0.56, 0.87]]
  solids: [box appliance 0 100 16 100 2 100, box dark 1 99 14 98 0 99,
    box appliance 0 100 4 14 5 100, box grey 6 11 0 4 60 90]
trash can/open:
  size: [[0.24, 0.22, 0.28], [0.42, 0.38, 0.62]]
  solids: [tub plastic 0 100 0 100 0 100, drum dark 12 88 12 88 0 35]
trash can/pedal:
  size: [[0.26, 0.29, 0.4], [0.36, 0.39, 0.7]]
  solids: [drum steel 1 99 11 99 5 90, drum dark 0 100 10 100 0 5 z2+86, pad steel 2 98 12 98 85 100,
    box dark 36 64 0 14 2 5]
recycling bin:
  size: [[0.3, 0.26, 0.36], [0.5, 0.36, 0.7]]
  solids: [box blue 4 96 4 96 0 94, box blue 0 100 0 100 92 99, box dark 7 93 8 92 99 100,
    disc white 36 64 3 4 45 68]
bucket:
  size: [[0.26, 0.26, 0.24], [0.32, 0.32, 0.32]]
  solids: [tub plastic 0 100 0 100 0 100, drum plastic 12 88 12 88 0 4]
box:
  size: [[0.22, 0.2, 0.12], [0.6, 0.45, 0.45]]
  solids: [box cardboard 0 100 0.5 100 0 99.5, box grey 44 56 0 100 80 100, box white 64 90 0 1 25 55]
storage bin:
  size: [[0.35, 0.28, 0.2], [0.65, 0.45, 0.42]]
  solids: [box plastic 3 97 4 96 0 88, box plastic 0 100 0 100 88 100]
tissue box:
  size: [[0.12, 0.11, 0.11], [0.24, 0.13, 0.15]]
  solids: [box art 0 100 0 100 0 68, pad white 30 70 42 58 55 100]
whiteboard:
  size: [[0.9, 0.06, 0.7], [2.4, 0.06, 1.2]]
  solids: [box steel 0 100 65 100 0 100, box marker 1.5 98.5 60 65 3 98, box steel 10 90 0 65 0 2]
blackboard:
  size: [[1.0, 0.07, 0.8], [2.6, 0.07, 1.2]]
  solids: [box wood 0 100 65 100 0 100, box chalk 2 98 60 65 4 96, box wood 0 100 0 65 0 2]
bulletin board:
  size: [[0.6, 0.025, 0.5], [1.4, 0.025, 1.0]]
  solids: [box board 0 100 10 100 0 100, box cork 3 97 0 10 4 96]
picture/framed:
  size: [[0.28, 0.03, 0.3], [0.9, 0.03, 0.75]]
  solids: [box board 0 100 10 100 0 100, box white 5 95 5 10 5 95, box art 13 87 0 5 13 87]
picture/canvas:
  size: [[0.35, 0.015, 0.35], [1.1, 0.04, 0.8]]
  solids: [box art 0 100 0 100 0 100]
mirror:
  size: [[0.4, 0.03, 0.55], [1.0, 0.03, 0.9]]
  solids: [box board 0 100 10 100 0 100, box mirror 4 96 0 10 4 96]
clock:
  size: [[0.29, 0.04, 0.29], [0.31, 0.04, 0.31]]
  solids: [disc metal 0 100 20 100 0 100, disc white 7 93 10 20 7 93, box dark 48.5 51.5 0 10 48 84,
    box dark 48 74 0 10 48 52]
window:
  size: [[0.7, 0.08, 0.9], [1.7, 0.08, 1.35]]
  solids: [box daylight 2 98 85 100 2 98, box white 0 5 40 100 0 100 x3+47.5,
    box white 0 100 38 100 95 100, box white 0 100 0 100 0 5]
blinds:
  size: [[0.7, 0.05, 0.8], [1.6, 0.05, 1.3]]
  solids: [box slats 1 99 40 100 0 96, box white 0 100 0 100 96 100]
door:
  size: [[0.85, 0.09, 2.02], [1.0, 0.09, 2.12]]
  solids: [box white 0 7 55 100 0 100 x2+93, box white 0 100 54 100 97 100,
    box board 6.9 93.1 70 100 0.5 97.1, box board 20 80 60 70 10 44 z2+44, box steel 11 25 0 20 48 49.2,
    disc steel 10 15 20 70 47.4 49.8]
cabinet:
  size: [[0.6, 0.38, 0.7], [1.2, 0.55, 1.95]]
  solids: [box board 0 100 10 100 0 100, box dark 1 99 9 10 4 99, box board 1 49.6 5 9 5 98.5 x2+49.4,
    box metal 44 46 0 5 50 64 x2+10]
filing cabinet:
  size: [[0.38, 0.5, 0.7], [0.8, 0.62, 1.35]]
  solids: [box metal 0 100 6 100 0 100, box dark 3 97 5 6 3 98, box metal 4 96 3 5 4 34 z3+31.5,
    box steel 35 65 0 3 24 26 z3+31.5]
dresser:
  size: [[0.7, 0.42, 0.75], [1.5, 0.52, 1.2]]
  solids: [box board 0 100 8 100 0 100, box dark 3 97 7 8 6 96, box board 3 97 4 7 6 27.5 z4+22.7,
    box metal 22 30 0 4 16 18 z4+22.7, box metal 70 78 0 4 16 18 z4+22.7]
nightstand:
  size: [[0.38, 0.35, 0.48], [0.55, 0.45, 0.68]]
  solids: [box board 0 100 8 100 0 100, box dark 4 96 7 8 10 94, box board 4 96 4 7 10 51 z2+43,
    box metal 42 58 0 4 30 34 z2+43]
tv stand:
  size: [[0.9, 0.38, 0.4], [1.8, 0.5, 0.6]]
  solids: [box board 0 100 0 100 0 6 z3+47, box board 0 2 1 100 6 94 x4+32.66,
    box board 0 100 96 99 6 94, box board 2 33 2 5 6 94 x2+65]
bookshelf:
  size: [[0.6, 0.28, 1.2], [1.2, 0.36, 2.05]]
  solids: [box board 0 3 0 100 0 100 x2+97, box board 3 97 2 100 0 1.5 z6+19.7,
    box board 3 97 96 99 0 100, box spines 3 62 20 95 1.5 16 z3+39.4,
    box spines 30 97 24 95 21.2 35 z2+39.4]
shelf/hanging:
  mounted: true
  size: [[0.5, 0.2, 0.12], [1.3, 0.28, 0.12]]
  solids: [box board 0 100 0 100 78 100, box metal 12 14 25 100 0 78 x2+74]
table:
  size: [[0.8, 0.6, 0.72], [1.9, 0.95, 0.76]]
  solids: [box board 0 100 0 100 95 100, box metal 3 7 4 10 0 95 x2+90,
    box metal 3 7 90 96 0 95 x2+90]
desk:
  size: [[1.1, 0.6, 0.73], [1.8, 0.8, 0.76]]
  solids: [box board 0 100 0 100 95 100, box board 1 3 4 98 0 95, box board 70 99 6 98 0 95,
    box board 3 70 90 93 40 95, box board 71 98 3 6 5 33 z3+30, box metal 80 89 1 3 24 26 z3+30]
side table:
  size: [[0.4, 0.4, 0.45], [0.6, 0.6, 0.62]]
  solids: [box board 0 100 0 100 90 100, box board 0 9 0 9 0 90 x2+91, box board 0 9 91 100 0 90 x2+91]
ottoman:
  size: [[0.45, 0.45, 0.38], [0.8, 0.6, 0.45]]
  solids: [box fabric 3 97 3 97 0 72, pad fabric 0 100 0 100 55 100]
monitor:
  size: [[0.45, 0.18, 0.4], [0.64, 0.22, 0.5]]
  solids: [box dark 0 100 35 52 26 100, box screen 2 98 34 35 30 97, box dark 44 56 52 66 3 60,
    drum dark 28 72 0 100 0 3]
tv:
  size: [[0.85, 0.2, 0.58], [1.25, 0.24, 0.76]]
  solids: [box dark 0 100 40 62 9 100, box screen 1.5 98.5 39 40 12 98, box dark 45 55 50 66 2 20,
    box dark 28 72 0 100 0 2]
keyboard:
  size: [[0.36, 0.13, 0.025], [0.46, 0.17, 0.03]]
  solids: [box dark 0 100 0 100 0 70, box keys 2 98 6 94 70 100]
computer:
  size: [[0.17, 0.38, 0.36], [0.21, 0.48, 0.46]]
  solids: [box dark 0 100 1 100 0 100, box grey 10 90 0 1 76 84 z2+10, disc steel 42 58 0 1 50 57]
printer:
  size: [[0.38, 0.38, 0.24], [0.52, 0.5, 0.42]]
  solids: [box appliance 0 100 14 100 0 62, box dark 6 94 24 100 62 78, box appliance 0 100 16 100 78 96,
    box grey 4 96 24 96 96 100, box white 22 78 0 40 62 65, box screen 66 94 14 16 81 93,
    box grey 6 94 12 14 5 24]
copier:
  size: [[0.58, 0.6, 1.05], [0.8, 0.72, 1.22]]
  solids: [box white 0 100 12 100 0 72, box dark 4 96 20 100 72 83, box white 0 100 14 100 83 93,
    box grey 4 96 22 96 93 100, box grey 4 96 10 12 4 17 z3+15, box screen 45 95 0 16 85 89]
paper towel dispenser:
  size: [[0.27, 0.11, 0.36], [0.32, 0.22, 0.44]]
  solids: [box appliance 0 100 0 100 16 100, box white 18 82 45 50 0 16]
paper:
  size: [[0.21, 0.28, 0.004], [0.24, 0.32, 0.04]]
  solids: [box marker 0 100 0 100 0 100]
book:
  size: [[0.15, 0.2, 0.03], [0.22, 0.3, 0.08]]
  solids: [box art 0 100 0 100 0 10 z2+90, box white 3 97 3 97 10 90, box art 0 3 0 100 10 90]
pillow:
  size: [[0.5, 0.34, 0.12], [0.68, 0.45, 0.18]]
  solids: [pad fabric 0 100 0 100 0 100]
cushion:
  size: [[0.34, 0.13, 0.3], [0.46, 0.18, 0.42]]
  solids: [pad fabric 0 100 0 100 0 100]
blanket:
  size: [[0.4, 0.32, 0.08], [0.8, 0.5, 0.14]]
  solids: [pad fabric 0 100 0 100 0 55 z2+45]
towel:
  size: [[0.28, 0.05, 0.45], [0.55, 0.08, 0.8]]
  solids: [box fabric 0 100 45 100 0 96, box fabric 1 99 5 45 18 96, pad fabric 0 100 0 100 90 100]
rug:
  size: [[1.2, 0.8, 0.012], [2.4, 1.7, 0.018]]
  solids: [box fabric 0 100 0 100 0 100]
mat:
  size: [[0.55, 0.4, 0.012], [0.85, 0.55, 0.018]]
  solids: [box fabric 0 100 0 100 0 100]
