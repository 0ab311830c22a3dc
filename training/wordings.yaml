# Plain wordings, which training mixes with the paper's. {start}, {end} and {span} take a unit from `times`
# or `spans`. Every wording serves every channel, so that only the clock tells the model when to answer.
times: ["{}s", "{}s", "{} s", "{} s", "{} seconds", "{} sec", "second {}", "t={}s", "t = {} s"]
spans: ["{} seconds", "{} seconds", "{} s", "{}s"]
camera_displacement:
  - How far will the camera move between {start} and {end}?
  - How far does the camera move between {start} and {end}?
  - How far did the camera move between {start} and {end}?
  - How far (in meters) will the camera move between {start} and {end}?
  - How far will the camera move from {start} to {end}, in meters?
  - how far will the camera have moved between {start} and {end}
  - How many metres does the robot travel from {start} to {end}?
  - How far did you move from {start} to {end}?
  - Between {start} and {end}, how far do we go?
  - From {start} until {end}, what distance does the camera cover? Answer in meters.
  - What is the camera's displacement between {start} and {end}?
  - At {end}, how far is the camera from where it was at {start}?
  - Tell me how far the robot moves between {start} and {end}.
camera_movement_direction:
  - Which way will the camera move between {start} and {end}?
  - Which way did the camera move from {start} to {end}?
  - In which direction does the robot go between {start} and {end}?
  - From {start} to {end}, which direction are we moving in?
camera_obj_abs_dist:
  - How far away is the {object} at {end}?
  - How far will the {object} be from the camera at {end}?
  - At {end}, how many meters is the robot from the {object}?
  - What was the distance to the {object} at {end}?
now:
  camera_obj_abs_dist:
    - How far away is the {object}?
    - How far is the {object} from the camera right now?
    - What is the distance to the {object}, in meters?
ago:
  camera_displacement:
    - How far did the camera move in the last {span}?
    - How far have you moved in the past {span}?
    - How far are we from where we were {span} ago?
    - How far has the camera moved since {start}?
  camera_movement_direction:
    - Which way did the camera move in the last {span}?
ahead:
  camera_displacement:
    - How far will the camera move in the next {span}?
    - How far will you go over the next {span}?
  camera_movement_direction:
    - Which way will the camera move in the next {span}?
# The backbone answers these itself, one frame at a time. Training on its answers preserves that skill.
ordinary:
  - What do you see?
  - What is in front of you?
  - Describe the scene in one sentence.
  - Describe what the camera sees.
  - What kind of room is this?
  - What furniture is in view?
  - What objects can you see?
  - What is the largest object in view?
  - What is on the left?
  - What is on the right?
  - What color is the wall?
  - What is the floor made of?
  - Is this indoors or outdoors?
  - Is there a person in the room?
  - Is there a {object}?
  - Can you see a {object}?
  - Where is the {object}?
  - What color is the {object}?
  - How many chairs are there?
  - Is there a {object} within 3 meters?
  - Name 2 things that you can see.
ordinary_timed: ["At {end}: {text}", "{text} Answer at {end}.", "Wait until {end}. {text}", "{stem} at {end}?"]
