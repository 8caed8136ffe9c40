# Model-labelled. Each line is typical minutes, then a chore; markup.py has the notation.
hands_on: |
  15 file the {invoices|papers|receipts}
  10 shred the old documents in [the shredder]
  10 scan the pages one by one on [the scanner]
  2 load paper into [the printer]
  5 change the toner in [the printer]
  6 clear the jam in [the copier]
  2 collect the printouts from [the printer]
  6 staple the handouts
  8 laminate the signs
  15 stuff the envelopes
  3 erase [the whiteboard]
  5 write the agenda on [the whiteboard]
  3 pin the notice to [the board]
  20 answer the emails
  30 write the report on [the computer]
  15 type_up the minutes
  20 proofread the draft
  10 pay the bills
  15 fill_in the form
  10 fill_out the timesheet
  4 sign the contracts
  20 work on the slides at [the desk]
  15 use [the laptop] to reply to messages
  8 make a call on [the telephone]
  10 untangle the cables [behind:behind] [landmark:the monitor]
  4 blow the dust out of [the keyboard]
  2 shut_down [the computer]
  3 connect the cable to [the projector]
  3 adjust the height of [the office chair]
  4 push_in [the chairs]
  10 set_up [the chairs] for the meeting
  6 stack [the chairs]
  5 hand_out the name tags
  8 deliver [the parcels] to <the front desk>
  4 put [the binders] in <the filing cabinet>
  4 take [the empty cups] to <the kitchenette>
  4 swap the bottle on [the water cooler]
  15 restock [the vending machine]
  20 count the supplies in [the cupboard]
  3 sharpen the pencils
  8 label [the folders]
  10 bind the booklets
  3 empty [the wastebaskets]
  8 start sorting the mail
  15 run through the checklist
  20 run the meeting
  10 update the calendar on [the wall]
  15 install the new drive in [the server]
  15 read the manual
  30 watch the training video and *take notes
parallel: |
  10 print the {report|handouts|documents}
  10 let [the printer] print the report
  12 print {50|200} copies on [the printer]
  10 use [the printer] to print the slides
  10 have [the copier] run off 80 copies
  8 copy the documents with [the photocopier]
  8 let [the scanner] work through the stack
  10 send the big job to [the printer]
  6 run the head cleaning on [the printer]
  40 back_up [the laptop]
  40 run a backup on [the server]
  25 install the updates on [the computer]
  25 let [the pc] update
  4 boot_up [the computer]
  4 restart [the router]
  20 download the files
  20 upload the videos
  15 sync the photos from [the phone]
  30 run a virus scan
  45 render the video on [the workstation]
  15 compile the code
  15 copy the files to the drive
  20 run the test suite
  15 export the recording
  5 warm_up [the projector]
  5 let [the laminator] heat up
  20 display the presentation on [the monitor]
  20 project the slides with [the projector]
  60 charge [the headsets]
  20 cool the meeting room down
  20 air the office
  5 fax the contract
  10 wait for the print job
  30 leave [the computer] to index the archive
  15 brew coffee for the meeting in [the urn]
