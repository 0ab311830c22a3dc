# The shipped `small` checkpoint.
model: small-untrained
seed: 0
bounded: true
silence_after: 0  # the engine never runs those rounds, and a CPU has none to spare
save_every: 5
optimizer:
  muon: true
  learning_rate: 1.5e-3
  projector_rate: 4.0e-3
  betas: [0.9, 0.98]
  weight_decay: 0.0
  clip: 1.0
rooms:
  count: 36
  seconds: 16
  geometry_rooms: 80
  geometry_steps: 700
  labelled_frames: 48
  lessons:
    - {name: motion, topic: motion, questions: 2, seconds: [6, 70],
       thinning: {frame_tokens: 4, trunk_rounds: 1, standby_rounds: 3}}
    - {name: answers, topic: motion, questions: 6, seconds: [8, 30],
       thinning: {frame_tokens: 1, trunk_rounds: 0, standby_rounds: 0}}
    - {name: waits, topic: motion, questions: 2, seconds: [10, 70],
       thinning: {frame_tokens: 2, trunk_rounds: 1, standby_rounds: 7}}
    - {name: crowded, topic: motion, questions: 2, seconds: [10, 40],
       thinning: {frame_tokens: 2, trunk_rounds: 10, standby_rounds: 12}}
    - {name: frames, topic: motion, questions: 2, seconds: [6, 40],
       thinning: {trunk_rounds: 1, standby_rounds: 1}}
    - {name: wild, topic: motion, questions: 2, seconds: [4, 8], wild: true,
       thinning: {frame_tokens: 1, trunk_rounds: 0, standby_rounds: 1}}
    - {name: objects, topic: objects, questions: 2, seconds: [6, 16],
       thinning: {frame_tokens: 12, trunk_rounds: 1, standby_rounds: 2}}
    - {name: things, topic: objects, questions: 6, seconds: [6, 16],
       thinning: {frame_tokens: 12, trunk_rounds: 0, standby_rounds: 0}}
    - {name: ordinary, topic: ordinary, questions: 1, seconds: [4, 16],
       thinning: {trunk_rounds: 1, standby_rounds: 1}}
    - {name: asides, topic: ordinary, questions: 5, seconds: [4, 16],
       thinning: {frame_tokens: 1, trunk_rounds: 1, standby_rounds: 1}}
    - {name: chat, topic: ordinary, questions: 8, seconds: [4, 16],
       thinning: {trunk_rounds: 2, standby_rounds: 0}}
    - {name: late chat, topic: ordinary, questions: 6, seconds: [30, 70],
       thinning: {trunk_rounds: 24, standby_rounds: 0}}
  circuit: {trees: 140, episodes: 5, projector_steps: 400,
            lessons: [motion, wild, objects, answers, waits, objects, ordinary, wild, objects, crowded, answers, objects, frames,
                      wild, asides]}
  stages:
    - &chat {steps: 3, rate: [0.1, 0.4], trees: 2, lessons: [motion, objects, chat, late chat]}
    - {<<: *chat, steps: 12, rate: [0.4, 0.4]}
    - {<<: *chat, steps: 50, rate: [0.4, 0.01]}
    # Many short answers, or some would break off or be empty.
    - {<<: *chat, steps: 24, rate: [0.2, 0.01], lessons: [answers, answers, things, chat]}
