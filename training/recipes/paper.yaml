# Table A1. The preset holds the rest of it: LoRA 128 / 256 / 0.05, the whole embedding and head, 518 px for
# geometry, and 324 tokens a frame in place of the pixel budget, which would allow only 128.
model: paper
seed: 42
ablation: full  # Table 3: streamo, geometry or full
precision: bfloat16  # the projector works in float32
gradient_checkpointing: true
bounded: false
silence_after: 3  # as in Fig. A2
save_every: 50
patience: 3
optimizer:
  learning_rate: 1.0e-5
  projector_rate: 5.0e-4
  betas: [0.9, 0.95]
  weight_decay: 0.1
  clip: 1.0
loss: {gamma: 2.0, time_weight: 3.0, delta: 0.2, future: 1.0, current: 0.0, past: 0.0}
benchmark:
  epochs: 1  # the paper does not say
  warm_up: 0.05
  questions: 32  # its 4 devices × 8 accumulated
  questions_per_scene: 16
  tree_tokens: 65536
  max_tokens: 65536  # 184 rounds; its 20,480 hold only 58, yet Table A4 answers in round 170
  validation: 0.01
