# The figures printed in the SpaTime paper. They are text, which keeps each one's own precision.
# † marks a row that the paper itself quotes from earlier work.

by_type:  # Tables 1 and 2: the average, each column of families.py, then Δt for a streaming model
  StreamVSTI-Bench:
    baselines:
      Human level†: 77.0 51.4 46.8 95.1 97.5 94.3
      Chance level†: 27.4 5.4 6.2 40.7 52.2 32.4
    offline:
      GPT-4o†: 38.2 29.5 23.4 37.3 58.1 42.5
      Gemini-2.5-Pro†: 42.4 29.2 8.0 30.0 84.0 60.7
      InternVL2-8B†: 43.5 32.9 13.5 48.0 68.0 55.0
      LLaVA-Video-7B†: 40.0 28.2 1.8 49.8 64.7 55.6
      LLaVA-OneVision-7B†: 41.7 29.9 19.3 47.5 62.1 49.8
      VG-LLM-8B: 47.1 31.3 32.5 48.2 73.4 50.0
      VLM-3R-7B†: 58.8 39.4 39.6 60.6 86.5 68.6
    streaming:
      VideoLLM-online: 48.40 33.43 32.50 45.89 68.02 69.25 29.24
      Dispider: 47.25 33.40 33.43 49.68 58.78 66.91 42.59
      Streamo: 44.05 29.16 32.61 49.51 53.37 65.06 0.35
      SpaTime: 49.20 35.33 36.66 46.33 65.41 68.05 0.12
  StreamVSI-Bench:
    baselines:
      Human level†: 79.2 94.3 47.0 60.4 45.9 94.7 95.8 95.8 100.0
      Chance level†: 34.0 62.1 32.0 29.9 33.1 25.1 47.9 28.4 25.2
    offline:
      GPT-4o†: 34.0 46.2 5.3 43.8 38.2 37.0 41.3 31.5 28.5
      Gemini-2.5-Pro†: 51.5 43.8 34.9 64.3 42.8 61.1 47.8 45.9 71.3
      InternVL2-8B†: 34.6 23.1 28.7 48.2 39.8 36.7 30.7 29.9 39.6
      LLaVA-Video-7B†: 35.6 48.5 14.0 47.8 24.2 43.5 42.4 34.0 30.6
      LLaVA-OneVision-7B†: 32.4 47.7 20.2 47.4 12.3 42.5 35.2 29.4 24.4
      VG-LLM-8B†: 50.7 67.9 37.7 58.6 62.0 46.6 40.7 32.4 59.2
      VLM-3R-7B†: 60.9 70.2 49.4 69.2 67.1 65.4 80.5 45.4 40.1
    streaming:
      VideoLLM-online: 25.92 31.03 30.89 0.00 0.07 36.84 40.68 35.05 26.58 58.08
      Dispider: 24.14 27.34 32.99 0.00 0.00 34.32 40.15 28.87 34.38 58.26
      Streamo: 25.23 6.7 20.6 29.3 1.6 30.3 25.54 5.8 8.3 7.73
      SpaTime: 29.83 38.17 26.58 3.49 0.00 37.70 43.92 38.46 37.71 7.58

modes:  # Table 3: strict, charitable, Δt
  StreamVSTI-Bench:
    Streamo: 43.99 44.05 0.35
    + geometry tokens: 47.93 48.37 0.18
    + response-time loss: 48.80 49.20 0.12

strict:  # Table 4
  StreamVSTI-Bench: {VideoLLM-online: "6.22", Dispider: "23.39", Streamo: "43.99", SpaTime: "48.80"}
  StreamVSI-Bench: {VideoLLM-online: "4.94", Dispider: "0.63", Streamo: "21.09", SpaTime: "29.44"}

waiting:  # Table 5: Δt of all questions, and of future ones
  StreamVSTI-Bench:
    Geometry tokens: 0.18 0.52
    + response-time loss: 0.12 0.35

channels:  # Table A3: questions, strict accuracy, exact round, Δround
  StreamVSTI-Bench:
    Current, choice: 1,440 62.50 99.1 +0.001
    Current, numeric: 635 35.04 98.7 +0.005
    Future, choice: 1,512 59.92 60.4 -0.371
    Future, numeric: 564 35.32 74.3 -0.242
    Past, choice: 1,346 63.45 100.0 0
    Past, numeric: 545 36.90 99.8 0
