"""What makes the networks quick on an x86 CPU. docs/performance.md has the gains."""
