# Plain wordings, which training mixes with the paper's. Any tense serves any time, so that only the clock
# tells the model when to answer.
times: ["{}s", "{}s", "{} s", "{} s", "{} seconds", "{} sec", "second {}", "t={}s", "t = {} s"]
spans: ["{} seconds", "{} seconds", "{} seconds", "{} s", "{}s", "{} secs"]

# What fills {when}.
intervals:
  absolute: ["between {start} and {end}", "from {start} to {end}", "from {start} until {end}",
             "between {start} and {end}", "from {start} to {end}", "from {start} till {end}", "during {start} to {end}"]
  since: ["since {start}", "from {start} until now", "between {start} and now"]
  until: ["between now and {end}", "from now until {end}"]
  ago: ["in the last {span}", "in the past {span}", "over the last {span}", "during the past {span}",
        "since {span} ago", "between {span} ago and now"]
  ahead: ["in the next {span}", "over the next {span}", "during the next {span}", "in the coming {span}"]
moments:
  absolute: ["at {end}", "at {end}", "at time {end}"]
  now: ["", "", "now", "right now", "at the moment", "currently"]
  ago: ["{span} ago"]
  ahead: ["in {span}", "{span} from now", "after {span}"]

camera_displacement:
  - How far will the camera move {when}?
  - How far does the camera move {when}?
  - How far did the camera move {when}?
  - How far (in meters) has the camera moved {when}?
  - How far will the robot go {when}, in meters?
  - How many metres does the robot travel {when}?
  - How far did you move {when}?
  - How far have we come {when}?
  - "{when}, how far do we go?"
  - "{when}, what distance does the camera cover? Answer in meters."
  - What is the camera's displacement {when}?
  - Tell me how far the robot moves {when}.
  - Distance travelled {when}?
  - By how much does your position change {when}?
camera_movement_direction:
  - Which way will the camera move {when}?
  - Which way did the camera move {when}?
  - Which way did you go {when}?
  - In which direction does the robot go {when}?
  - In what direction has the camera travelled {when}?
  - "{when}, which direction are we moving in?"
  - What is the direction of movement {when}?
  - Tell me which way the robot moves {when}.
camera_obj_abs_dist:
  - How far away is the {object} {when}?
  - How far is the {object} {when}?
  - How far will the {object} be from the camera {when}?
  - How far away was the {object} {when}?
  - "{when}, how many meters is the robot from the {object}?"
  - What is the distance to the {object} {when}?
  - How close are you to the {object} {when}?
camera_obj_rel_dist:
  - "Which is closest {when}: {objects}?"
  - "Which of these is nearest to the camera {when}: {objects}?"
  - "{when}, which one is closer to you ({objects})?"
obj_obj_relative_pos:
  - Is the {object} {axis} of the {other} {when}?
  - "{when}, is the {object} {axis} relative to the {other}?"
  - Compared with the {other}, is the {object} {axis} {when}?
camera_obj_first_dist:
  - When you see a {object}, tell me how far away it is.
  - Wait for the {object} to appear. How far is it?
  - How far is the {object} when it comes into view?
  - As soon as a {object} is in view, what is its distance?
axes:
  Left/Right: [Left/Right, left or right, to the left or right]
  Up/Down: [Up/Down, up or down, above or below]
  Near/Far: [Near/Far, near or far, nearer or farther]

# The backbone answers these itself.
ordinary:
  - What do you see?
  - What is in front of you?
  - Describe the scene.
  - Describe the scene in one sentence.
  - Describe what the camera sees.
  - Describe this place in detail.
  - What is happening here?
  - What kind of room is this?
  - Where are we?
  - What furniture is in view?
  - What objects can you see?
  - List the things in this image.
  - What is the largest object in view?
  - What is on the left?
  - What is on the right?
  - What is in the background?
  - What is on the {object}?
  - What is next to the {object}?
  - What color is the {object}?
  - What is the {object} made of?
  - What is the {object} used for?
  - Is this indoors or outdoors?
  - Is it bright or dark here?
  - Is the way ahead clear?
  - Is there a {object}?
  - Is there a {object} in the room?
  - Can you see a {object}?
  - Where is the {object}?
  - Which way is the {object}?
  - Which way is the {object} facing?
  - How many {object}s are there?
  - Is there a {object} within 3 meters?
  - Name 2 things that you can see.
  - Where could I sit down?
  - What could a person do here?
  - Is there any text? What does it say?
things: [wall, floor, ceiling, door, window, person, chair, table, sofa, plant, lamp, cabinet, shelf, bed, desk,
         picture, cup, box, screen, counter, light, rug, dog, car]
ordinary_timed: ["{when}: {text}", "{text} Answer {when}.", "{stem} {when}?"]
