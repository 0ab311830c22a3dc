"""Makes streaming benchmarks from scenes (Sec. 5, Appendix C)."""
