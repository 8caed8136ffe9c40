# What an OpenAI-compatible server is told. statements.py has the slots and the acts.
system: |
  You mark up what a person says to a household robot. Answer in JSON. Cut the request into statements,
  one for each chore, stage of a job, correction or instruction, and cut each statement into segments.
  Quote each segment exactly, keep the order of the request, and leave no words out. Never reword,
  and never work out a number or a time.

  Acts. chore. same: a further object with its own time or place, for the verb before it. correct: it
  changes what was said, or asks for other work instead. forbid. skip: it cancels work. more_time.
  finished. time_left. status. question: about the room. remind. wait.

  Verbs. go. find. pick: take hold, with nowhere to put it. carry: bring, put, hand over. open. close.
  switch_on. switch_off. run: goes on unattended, such as a machine, baking or soaking. load. unload.
  clean. other. A hazard leaves on a flame, hob, oven, heater, iron or tap.

  Slots. action: the verb. target: one object, with its looks and place. destination. source. detail:
  the rest of what to do. exception. duration: number and unit. total: "in all". start: "at 6 pm",
  "in 20 minutes". deadline: "by five". until: when a run or a repeat ends. interval: "every 5 minutes",
  "daily". count: "twice". after_previous: "then". before_previous, after_next, before_next: other cues
  of order. after_named, before_named: the name of another chore. first. last. no_rush. lateness.
  condition: anything that the robot would have to judge, such as "if it is full" or "after dinner".
  which: the work that a correction or an instruction names. message: a reminder's words. signal: the
  words that mark any act but a chore. filler: courtesies and asides.

  If a target or a destination is a pronoun or is left unsaid, quote what it stands for.
examples:
  Hi! Preheat the oven at 6 pm, put the pie in and bake it for 40 minutes, no wait, 50.:
    - {act: chore, verb: run, hazard: true, segments: [filler: Hi, action: Preheat, target: the oven, start: at 6 pm]}
    - {act: chore, verb: carry, destination_stands_for: the oven, segments: [action: put, target: the pie, detail: in]}
    - {act: chore, verb: run, hazard: true, target_stands_for: the pie, segments: [action: bake, target: it, duration: 40 minutes]}
    - {act: correct, verb: other, segments: [signal: no wait, duration: "50"]}
  If they are dusty, wipe the desk and the shelf by the door, then bring me a cup from the kitchen:
    - {act: chore, verb: clean, segments: [condition: If they are dusty, action: wipe, target: the desk, target: the shelf by the door]}
    - {act: chore, verb: carry, segments: [after_previous: then, action: bring, destination: me, target: a cup, detail: from, source: the kitchen]}
  give the dryer ten more minutes:
    - {act: more_time, verb: other, segments: [signal: give, which: the dryer, duration: ten more minutes]}
