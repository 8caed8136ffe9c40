# Model-labelled. For each goal, the chores that serve it, most important first. One is proposed
# only if the class in its braces is in the room. Times and types come from reading it as a task.
dinner:
  - preheat the {oven}
  - wipe the {counter}
  - set the {dining table}
  - wipe the {stove}
  - clean the {sink}
  - open the {refrigerator} for the food
  - empty the {dishwasher}
  - set the {table}
  - empty the {trash can}
breakfast:
  - start the {coffee maker}
  - boil the {kettle}
  - start the {toaster}
  - set the {dining table}
  - open the {refrigerator} for the milk
  - wipe the {counter}
  - set the {table}
  - wipe the {stove}
hot drinks:
  - start the {coffee maker}
  - boil the {kettle}
  - rinse the {cup}
  - rinse the {teapot}
  - open the {refrigerator} for the milk
  - wipe the {coffee table}
  - wipe the {counter}
baking:
  - preheat the {oven}
  - wipe the {counter}
  - wash the {bowl}
  - wash the {mixer}
  - open the {refrigerator} for the butter
  - clean the {sink}
after a meal:
  - clear the {dining table}
  - run the {dishwasher}
  - wash the {pot}
  - wash the {pan}
  - wipe the {stove}
  - wipe the {counter}
  - clean the {sink}
  - empty the {trash can}
  - clear the {table}
clean kitchen:
  - run the {dishwasher}
  - wipe the {counter}
  - scrub the {stove}
  - clean the {sink}
  - clean the {microwave}
  - wipe the {refrigerator}
  - empty the {trash can}
  - wipe the {dining table}
  - clean the {oven}
  - mop the {floor}
clean bathroom:
  - scrub the {toilet}
  - scrub the {bathtub}
  - scrub the {shower}
  - clean the {sink}
  - polish the {mirror}
  - wipe the {bathroom vanity}
  - empty the {trash can}
  - mop the {floor}
clean:
  - wipe the {dining table}
  - wipe the {counter}
  - scrub the {toilet}
  - clean the {sink}
  - wipe the {desk}
  - wipe the {coffee table}
  - wipe the {table}
  - empty the {trash can}
  - vacuum the {floor}
  - dust the {bookshelf}
  - dust the {tv}
  - scrub the {stove}
  - scrub the {bathtub}
  - vacuum the {sofa}
  - dust the {dresser}
  - dust the {nightstand}
  - polish the {mirror}
tidy:
  - make the {bed}
  - tidy the {desk}
  - tidy the {sofa}
  - clear the {coffee table}
  - clear the {dining table}
  - clear the {counter}
  - clear the {table}
  - tidy the {bookshelf}
  - fold the {towel}
  - empty the {trash can}
  - tidy the {nightstand}
  - tidy the {shelf}
guests:
  - tidy the {sofa}
  - wipe the {coffee table}
  - set the {dining table}
  - make the {bed}
  - scrub the {toilet}
  - vacuum the {floor}
  - empty the {trash can}
  - polish the {mirror}
  - wipe the {counter}
  - wipe the {table}
  - clean the {sink}
film:
  - tidy the {sofa}
  - clear the {coffee table}
  - close the {curtain}
  - close the {blinds}
  - dust the {tv}
  - tidy the {armchair}
  - open the {refrigerator} for the drinks
bedtime:
  - make the {bed}
  - close the {curtain}
  - close the {blinds}
  - clear the {nightstand}
  - close the {window}
  - turn off the {tv}
  - close the {door}
morning:
  - open the {curtain}
  - open the {blinds}
  - make the {bed}
  - start the {coffee maker}
  - boil the {kettle}
  - clear the {nightstand}
laundry:
  - run the {washing machine}
  - empty the {dryer}
  - empty the {laundry basket}
  - strip the {bed}
  - fold the {towel}
  - clear the {drying rack}
work:
  - tidy the {desk}
  - wipe the {monitor}
  - clean the {keyboard}
  - adjust the {office chair}
  - refill the {printer}
  - start the {coffee maker}
  - empty the {trash can}
meeting:
  - wipe the {conference table}
  - erase the {whiteboard}
  - erase the {blackboard}
  - straighten the {chair}
  - wipe the {table}
  - wipe the {desk}
  - turn on the {projector}
  - empty the {trash can}
bath:
  - rinse the {bathtub}
  - rinse the {shower}
  - fetch the {towel}
  - wipe the {mirror}
  - close the {window}
plants:
  - water the {plant}
  - water the {flowers}
  - rinse the {vase}
  - open the {curtain}
  - open the {blinds}
rubbish:
  - empty the {trash can}
  - empty the {recycling bin}
  - flatten the {box}
  - sweep the {floor}
leaving:
  - close the {window}
  - check the {stove}
  - check the {oven}
  - turn off the {tv}
  - turn off the {monitor}
  - empty the {trash can}
  - water the {plant}
  - lock the {door}
