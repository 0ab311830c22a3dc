<?xml version="1.0" encoding="UTF-8"?>
<!--
  Fast DDS's shared memory holds 512 kB by default, so a best-effort camera loses most larger frames.
  Set FASTRTPS_DEFAULT_PROFILES_FILE to this file for the camera's driver and for the node.
  Each process takes 64 MB of /dev/shm; in Docker, share the host's IPC namespace.
-->
<profiles xmlns="http://www.eprosima.com/XMLSchemas/fastRTPS_Profiles">
  <transport_descriptors>
    <transport_descriptor>
      <transport_id>large_shm</transport_id>
      <type>SHM</type>
      <segment_size>67108864</segment_size>
    </transport_descriptor>
    <transport_descriptor>
      <transport_id>udp</transport_id>
      <type>UDPv4</type>
    </transport_descriptor>
  </transport_descriptors>
  <participant profile_name="large_images" is_default_profile="true">
    <rtps>
      <userTransports>
        <transport_id>large_shm</transport_id>
        <transport_id>udp</transport_id>
      </userTransports>
      <useBuiltinTransports>false</useBuiltinTransports>
    </rtps>
  </participant>
</profiles>
