# Every parameter, at its default. Copy what you change, and pass it as params_file:=FILE.

/**/perception:
  ros__parameters:
    # realsense, zed, orbbec, oak or stretch: that driver's topics.
    camera: ""
    # The colour image; with commas, one for each camera.
    color_topic: ""
    # The depth image; with commas, one for each camera.
    depth_topic: ""
    # Its camera_info, if not beside the colour image.
    color_info_topic: ""
    # Its camera_info, if not beside the depth image.
    depth_info_topic: ""
    # The fixed frame, +Z up, of the scene and of every goal.
    map_frame: map
    # The frame that does not jump when the map does.
    odom_frame: odom
    # Frames below this one are the robot's body.
    base_frame: base_link
    # Metres ignored around a limb that no URDF gives a shape.
    limb_radius: 0.1
    # What the hand holds is ignored round this frame. Empty: each limb's end.
    hand_frame: ""
    # Seconds by which a colour and a depth image may differ.
    max_stamp_offset: 0.02
    # A saved scene, or any other source, to start from.
    scene: ""
    # A whole coloured map, to use in place of cameras.
    cloud_topic: ""
    # Seconds of mapping that a crash may lose. 0: only what people do is saved.
    autosave_period: 10.0
    # Metres. Coarser loses small objects; finer costs memory.
    voxel_size: 0.02
    # Metres. Readings past this are too noisy to fuse.
    max_depth: 4.5
    # Past this, new places are mapped but not recognised.
    max_keyframes: 300
    # Megabytes of voxels, some 50 a room. Past this, no place is added.
    max_map_size: 600.0
    # Metres. The scene follows a smaller jump of the map; a larger stops fusion.
    max_map_jump: 0.75

/**/speech:
  ros__parameters:
    # auto takes CUDA if there is any. cuda without a GPU is an error.
    device: auto
    # A hub name or a folder. openai/whisper-base is quicker, and mishears more.
    whisper: openai/whisper-small
    # Listens only for "stop". A larger one delays it.
    stop_whisper: openai/whisper-tiny
    # False: only speak. The speech argument sets this.
    listen: true
    # A part of its name. Empty: the system's default.
    microphone: ""
    # 16-bit PCM as std_msgs/Int16MultiArray, in place of the microphone.
    audio_topic: ""
    # Of the topic, in Hz. If wrong, nothing is heard.
    sample_rate: 16000
    # Of the topic, interleaved. They are mixed.
    channels: 1
    # A sound file to hear once, in place of either.
    audio_file: ""
    # Seconds of quiet that end an utterance. Less splits tasks; more delays them.
    end_pause: 1.0
    # Say the announcements aloud. It needs piper-tts.
    speak: false
    # One of Piper's voices by name, or an .onnx file.
    voice: en_US-ljspeech-medium
    # A part of its name. Empty: the system's default.
    loudspeaker: ""
    # Gets the voice as 16-bit mono PCM at 16 kHz, in place of the loudspeaker.
    voice_topic: ""
    # The executor's wake phrase takes its place, if that has one.
    wake_phrase: ""

/**/grant:
  ros__parameters:
    # auto takes CUDA if there is any. cuda without a GPU is an error.
    device: auto
    # On a CPU, hold the base models in int8, and the parser in float16.
    int8: true
    # A folder of trained weights. Empty: the shipped ones.
    weights: ""
    # A hub name or a folder. Empty: the model that the weights were trained on.
    language_model: ""
    # A hub name or a folder.
    siglip: google/siglip-base-patch16-224
    # A hub name or a folder.
    dino: facebook/dinov2-small
    # A hub name or a folder. It reads goals for boxes.
    goal_encoder: sentence-transformers/all-MiniLM-L12-v2
    # A hub name or a folder. Empty: the model that the reader was trained on.
    reader_encoder: ""
    # An OpenAI-compatible server that parses requests, up to its /v1. Empty: none.
    reader_url: ""
    # The name of the model to ask that server for.
    reader_model: ""
    # Seconds to wait for its answer.
    reader_timeout: 30.0
    # Your own reader. Give it as package.module:Class. Empty: the shipped one.
    reader: ""
    # Your own encoder. Give it as package.module:Class. Empty: the shipped one.
    encoder: ""
    # Your own grounder. Give it as package.module:Class. Empty: the shipped one.
    grounder: ""
    # The model writes the types and the steps, as in the paper. Slow.
    free_decoding: false
    # A target that scores less is not found, and gets no goal.
    found_threshold: 0.5
    # A candidate with less of the scores is not asked about.
    choice_threshold: 0.12
    # How much <GRU> counts in choosing a target. 1 suits weights from real scans.
    residual_weight: 0.3

/**/executor:
  ros__parameters:
    # What ends a step: a report, its planned time, or perform_step.
    step_mode: manual
    # Drive to each step with Nav2's navigate_to_pose.
    navigate: false
    # A plan waits for confirm. auto: if the robot may move.
    confirm: auto
    # Seconds before it is due that a recheck is announced.
    recheck_notice: 60.0
    # Seconds past its deadline at which a recheck is missed.
    recheck_grace: 60.0
    # More tries that a failed hands-on step or recheck gets.
    retries: 1
    # Seconds that a skill needs to break off. Three times this raises the alarm.
    let_go_time: 10.0
    # A drive or skill fails after this many times its planned time, and 2 minutes.
    patience: 3.0
    # Seconds that the scene may take to show a box's move.
    look_time: 60.0
    # With navigate: look at a target before its step, and after a carry's.
    close_look: true
    # Seconds that the head and the camera get to show a point.
    head_time: 8.0
    # With navigate: seconds to search for an object. 0: none.
    search_time: 600.0
    # Seconds after which exploring stops, and says so.
    explore_time: 1800.0
    # Ask which object is meant. False takes the best guess.
    ask: true
    # A target that scores less gets a second opinion.
    sure_score: 0.6
    # Seconds that a robot with no other work waits for an answer.
    answer_time: 300.0
    # The robot's frame in TF.
    base_frame: base_link
    # Seconds that it takes to set an appliance going.
    start_cost: 10.0
    # Seconds that a recheck takes.
    recheck_cost: 10.0
    # Seconds by which hands-on work ends before a recheck's deadline.
    margin: 60.0
    # Seconds that a recheck may be planned late; .inf for any time.
    max_late: 0.0
    # About the seconds that the solver may spend on a proof.
    effort: 2.0
    # As in the paper: leave only the longest parallel subtask running.
    algorithm_1: false
    # Metres. Too small, and goals lie against furniture.
    robot_radius: 0.25
    # Metres. Whatever hangs higher is no obstacle.
    robot_height: 1.3
    # Metres from the base's centre that the arm can work at.
    reach: 0.9
    # Metres from the base's centre to a target, by preference.
    stand_off: 0.55
    # Radians from the base's front to where the arm points, anticlockwise.
    yaw_offset: 0.0
    # Metres a second, on average. Too high, and it comes late.
    speed: 0.3
    # Such as "hey robot". Speech counts, and is published, only after it.
    wake_phrase: ""

/**/console:
  ros__parameters:
    # 0.0.0.0 opens it to the network. Off loopback, a visitor needs the secret.
    console_host: 127.0.0.1
    # Each robot on a machine needs its own.
    console_port: 8733
    # With commas, host names that it may be reached by, beside this machine's.
    console_names: ""
    # A PEM file. Without TLS, a phone's browser denies the page the microphone.
    console_certificate: ""
    # The certificate's key, if in a file of its own.
    console_key: ""
    # The robot's frame in TF.
    base_frame: base_link
    # For the doctor. The launch argument sets this.
    params_file: ""
    # auto takes CUDA if there is any. cuda without a GPU is an error.
    device: auto
    # A hub name or a folder. openai/whisper-base is quicker, and mishears more.
    whisper: openai/whisper-small
    # Listens only for "stop". A larger one delays it.
    stop_whisper: openai/whisper-tiny
