# How the simulated person asks the home robot for chores, in everyday British
# and American English. Model-written, without sight of the project's training
# text or test data. Never trained on.
#
# Entries are Python format strings. Object slots take a complete noun phrase
# ("the cup on the desk"); {things} takes a bare plural ("cups").

fetch:
  - "bring me {thing}"
  - "can you get me {thing}"
  - "fetch {thing} for me, please"
  - "could you bring {thing} over here"
  - "grab me {thing}"
  - "go and get {thing} for me"
  - "i need {thing}, can you bring it to me"
  - "would you mind fetching me {thing}"
  - "pass me {thing}, would you"
  - "please bring {thing} to me"
  - "hey, go grab {thing} and bring it here"
  - "could i have {thing}, please"
  - "do me a favor and get me {thing}"
  - "i've only just sat down, so could you fetch me {thing}"
  - "pick up {thing} and bring it over to me"
  - "i'd like you to hand me {thing}"

carry_on:
  - "put {thing} on {place}"
  - "move {thing} to {place}"
  - "can you take {thing} over to {place}"
  - "please place {thing} on {place}"
  - "pop {thing} on {place} for me"
  - "could you set {thing} down on {place}"
  - "take {thing} and leave it on {place}"
  - "{thing} needs to go on {place}"
  - "would you mind moving {thing} onto {place}"
  - "grab {thing} and stick it on {place}"
  - "carry {thing} to {place}, please"
  - "i'd like {thing} moved to {place}"
  - "put {thing} back on {place}, would you"
  - "hey, can you pick up {thing} and put it on top of {place}"
  - "{thing} is in the way, so just shift it onto {place}"
  - "go ahead and bring {thing} over to {place}"

carry_in:
  - "put {thing} in {place}"
  - "can you drop {thing} into {place}"
  - "pop {thing} in {place}, please"
  - "{thing} can go in {place}"
  - "take {thing} and stick it in {place}"
  - "could you put {thing} into {place} for me"
  - "just toss {thing} in {place}"
  - "i'm done with {thing}, so please put it in {place}"
  - "would you pick up {thing} and leave it in {place}"
  - "please place {thing} inside {place}"

tidy:
  - "put all the {things} on {place}"
  - "gather up the {things} and put them on {place}"
  - "can you move all of the {things} to {place}"
  - "collect all the {things} and leave them on {place}, please"
  - "all the {things} need to go on {place}"
  - "round up the {things} and set them on {place}"
  - "could you tidy all the {things} onto {place}"
  - "there are {things} everywhere, please put them all on {place}"
  - "pick up any {things} you can find and pop them on {place}"
  - "i'd like all the {things} together on {place}"

clean:
  - "wipe {thing}"
  - "can you clean {thing}"
  - "give {thing} a wipe, please"
  - "could you dust {thing} for me"
  - "{thing} needs cleaning"
  - "would you mind wiping down {thing}"
  - "{thing} is looking a bit grubby, can you give it a once-over"
  - "clean {thing} for {minutes} minutes"
  - "spend {minutes} minutes wiping down {thing}"
  - "please dust {thing} for about {minutes} minutes"
  - "give {thing} a good {minutes}-minute clean"
  - "can you wipe off {thing}, {minutes} minutes should do it"
  - "take {minutes} minutes to scrub {thing}"
  - "i'd like you to clean {thing} and spend {minutes} minutes on it"

clean_room:
  - "vacuum {room}"
  - "can you sweep {room}, please"
  - "the floor in {room} could do with a mop"
  - "would you run the hoover round {room}"
  - "mop {room} for {minutes} minutes"
  - "spend {minutes} minutes vacuuming {room}"
  - "could you sweep the floor in {room} for about {minutes} minutes"
  - "please give {room} a vacuum, {minutes} minutes should be enough"

go:
  - "go to {room}"
  - "head over to {room}"
  - "can you go into {room}, please"
  - "make your way to {room}"
  - "i need you in {room}"
  - "would you pop through to {room}"

find:
  - "find {thing} and tell me where it is"
  - "where's {thing}"
  - "can you look for {thing} and let me know where it is"
  - "have a look for {thing} and tell me where you find it"
  - "i can't find {thing}, could you check where it is"
  - "go see where {thing} is"
  - "please find out where {thing} has got to"
  - "track down {thing} for me, i just need to know where it is"

switch_on:
  - "turn on {thing}"
  - "switch {thing} on, please"
  - "can you put {thing} on"
  - "could you turn {thing} on for me"
  - "would you mind switching on {thing}"
  - "i'd like {thing} on, please"

switch_off:
  - "turn off {thing}"
  - "switch {thing} off"
  - "can you turn {thing} off, please"
  - "shut off {thing} for me"
  - "would you mind switching off {thing}"
  - "i left {thing} on, could you turn it off"
  - "please make sure {thing} is switched off"
  - "nobody's using {thing}, so go ahead and shut it off"

open:
  - "open {thing}"
  - "can you open up {thing}"
  - "please open {thing} for me"
  - "would you mind opening {thing}"
  - "my hands are full, could you get {thing} open"

close:
  - "close {thing}"
  - "shut {thing}, please"
  - "can you close {thing} for me"
  - "i left {thing} open, could you shut it"
  - "make sure {thing} is closed"
  - "would you mind shutting the door of {thing}"

run:
  - "run {thing} for {minutes} minutes"
  - "start {thing}, it takes {minutes} minutes"
  - "put {thing} on for {minutes} minutes"
  - "can you turn on {thing} for {minutes} minutes"
  - "set {thing} for {minutes} minutes and start it"
  - "please start {thing} on a {minutes}-minute cycle"
  - "get {thing} going, it'll run by itself for {minutes} minutes"
  - "could you switch {thing} on and leave it to run for {minutes} minutes"
  - "{thing} needs to run for {minutes} minutes, can you start it"
  - "pop {thing} on for {minutes} minutes, would you"
  - "go ahead and start up {thing} and let it go for {minutes} minutes"
  - "would you mind running {thing} on the {minutes}-minute program"
  - "just press start on {thing}, it'll be done in {minutes} minutes"
  - "set {thing} going for me, the programme lasts {minutes} minutes"

stages:
  - "load {thing}, run it for {minutes} minutes, then unload it"
  - "can you fill {thing}, put it on for {minutes} minutes and empty it afterwards"
  - "load up {thing}, let it run for {minutes} minutes, and unload it when it's done"
  - "please get {thing} loaded, run it for {minutes} minutes, then take everything out"
  - "first load {thing}, then start it, and empty it once its {minutes} minutes are up"
  - "{thing} needs loading, running for {minutes} minutes and then emptying"
  - "could you put a load in {thing}, run a {minutes}-minute cycle, and unload it after"
  - "put the stuff in {thing}, set it going for {minutes} minutes, and take it all out when it finishes"

deadline:
  - "{chore} within {minutes} minutes"
  - "sometime in the next {minutes} minutes, {chore}"
  - "{chore}, and have it done in {minutes} minutes or less"
  - "{chore}, i need that finished within {minutes} minutes"
  - "{chore} by {clock}"
  - "before {clock}, {chore}"
  - "{chore}, and make sure it's done by {clock}"
  - "{chore}, no later than {clock}"

correction:
  - "put {thing} on {wrong}, no, on {place}"
  - "move {thing} to {wrong}, sorry, i mean {place}"
  - "can you put {thing} on {wrong}, actually, make that {place}"
  - "take {thing} to {wrong}, no wait, to {place}"
  - "pop {thing} on {wrong}, or rather on {place}"
  - "set {thing} on {wrong}, scratch that, put it on {place}"
  - "please leave {thing} on {wrong}, oh, hang on, on {place} instead"
  - "{thing} can go on {wrong}, no, not there, on {place}"

withdraw:
  - "never mind cleaning {thing}"
  - "actually, don't bother wiping {thing}"
  - "forget about cleaning {thing}"
  - "you can skip cleaning {thing}"
  - "no need to clean {thing} after all"
  - "cancel the cleaning of {thing}, please"
  - "i've changed my mind, don't clean {thing}"
  - "i know i asked you to clean {thing}, but leave it, i'll do it myself"

join:
  - ", and "
  - ". Also, "
  - " and "
  - ". "
  - "; "
  - ". Oh, and "
  - ", plus "
  - ". Another thing: "

choose:
  - "the {ordinal} one"
  - "the {ordinal}, please"
  - "i meant the {ordinal} one"
  - "let's go with the {ordinal} option"
  - "{number}"
  - "number {number}"
  - "option {number}, please"
  - "oh, it's number {number}, thanks"

none:
  - "none of those"
  - "no, none of them"
  - "it's not any of those"
  - "sorry, none of those is the one i meant"
  - "nope, i meant a different one"
