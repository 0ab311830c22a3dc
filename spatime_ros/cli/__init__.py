"""The `spatime` command. Each file imports torch or rclpy only when it runs, so that --help is quick."""
