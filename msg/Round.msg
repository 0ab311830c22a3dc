# One finished round.

# The frame's.
std_msgs/Header header
# The stamp of round 0.
builtin_interfaces/Time stream_start
# Seconds of stream time.
int32 round
# The oldest round that is still remembered.
int32 oldest_round
# Seconds of wall time from receiving the frame to finishing its round, answers included.
float64 latency
