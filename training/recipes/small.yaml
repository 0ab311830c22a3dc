# The shipped `small` checkpoint.
model: small-untrained
seed: 0
bounded: true
silence_after: 0  # the engine never runs those rounds, and a CPU has none to spare
save_every: 20
optimizer:
  muon: true
  learning_rate: 2.0e-3
  projector_rate: 4.0e-3
  betas: [0.9, 0.98]
  weight_decay: 0.3
  clip: 1.0
rooms:
  count: 48
  seconds: 16
  geometry_rooms: 120
  geometry_steps: 700
  labelled_frames: 30
  hints: {digits: 2, gather: 4, lookup: 7, choice: 9, readout: 11, weight: 0.3}
  lessons:
    - {name: motion, topic: motion, questions: 2, seconds: [6, 70],
       thinning: {frame_tokens: 4, trunk_rounds: 1, standby_rounds: 2}}
    - {name: objects, topic: objects, questions: 2, seconds: [6, 16],
       thinning: {frame_tokens: 12, trunk_rounds: 1, standby_rounds: 2}}
    - {name: ordinary, topic: ordinary, questions: 1, seconds: [4, 16],
       thinning: {trunk_rounds: 1, standby_rounds: 1}}
  stages:
    - {steps: 12, rate: [0.2, 1], shallow: true, episodes: 5, lessons: [motion, motion, objects]}
    - {steps: 1000, rate: [1, 1], shallow: true, episodes: 5,
       lessons: [motion, motion, objects, motion, ordinary, motion, motion, objects, motion, objects]}
