# Trains the shipped `small` checkpoint to time its answers.
model: small-untrained
seed: 0
rooms: 4
room_seconds: 61  # the memory's window and the current round
bf16: true
warm_up_steps: 20
projector_rate: 0.2
stages:
  - steps: 450
    questions: 8
    seconds: [8, 45]
    learning_rate: [8.0e-4, 6.0e-4]
    thinning: {frame_tokens: 2, trunk_rounds: 3, standby_rounds: 2}
  - steps: 50
    questions: 8
    seconds: [8, 61]
    learning_rate: [6.0e-4, 4.0e-4]
    thinning: {frame_tokens: 8, trunk_rounds: 8, standby_rounds: 3}
  - steps: 40
    questions: 8
    seconds: [8, 61]
    learning_rate: [4.0e-4, 1.5e-4]
    thinning: {trunk_rounds: 10, standby_rounds: 3}
  - steps: 15
    questions: 6
    seconds: [14, 61]
    learning_rate: [1.5e-4, 1.0e-5]
    thinning: {trunk_rounds: 30, standby_rounds: 7}
