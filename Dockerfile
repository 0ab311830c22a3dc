FROM ros:jazzy-ros-base
SHELL ["/bin/bash", "-o", "pipefail", "-c"]
WORKDIR /ws

# The dependencies first, so that a change to the code does not download torch again.
COPY package.xml requirements.txt src/spatime_ros/
COPY requirements src/spatime_ros/requirements
RUN apt-get update \
    && rosdep update --rosdistro "$ROS_DISTRO" \
    && rosdep install --from-paths src --ignore-src -y -t buildtool -t build -t exec \
    && rm -rf /var/lib/apt/lists/*
RUN python3 -m venv --system-site-packages /opt/venv \
    && /opt/venv/bin/pip install --no-cache-dir -r src/spatime_ros/requirements.txt
ENV PATH=/opt/venv/bin:$PATH HF_HOME=/weights

COPY . src/spatime_ros
RUN source "/opt/ros/$ROS_DISTRO/setup.bash" \
    && python -m colcon build --cmake-args -DBUILD_TESTING=OFF -DPython3_EXECUTABLE=/opt/venv/bin/python \
    && rm -rf build log

VOLUME /weights
# launch ends its nodes cleanly on SIGINT alone.
STOPSIGNAL SIGINT
ENTRYPOINT ["/bin/bash", "-c", "source /ws/install/setup.bash && exec \"$@\"", "--"]
CMD ["ros2", "launch", "spatime_ros", "spatime.launch.py"]
