# Eight fixed cameras, some 6 m from the boxes, as in `ors3d demo warehouse`.
/**/perception:
  ros__parameters:
    voxel_size: 0.04  # a pixel is 3 cm wide at that range
    max_depth: 12.0
    color_topic: >-
      camera0/color/image_raw, camera1/color/image_raw, camera2/color/image_raw, camera3/color/image_raw,
      camera4/color/image_raw, camera5/color/image_raw, camera6/color/image_raw, camera7/color/image_raw
    depth_topic: >-
      camera0/depth/image_raw, camera1/depth/image_raw, camera2/depth/image_raw, camera3/depth/image_raw,
      camera4/depth/image_raw, camera5/depth/image_raw, camera6/depth/image_raw, camera7/depth/image_raw
