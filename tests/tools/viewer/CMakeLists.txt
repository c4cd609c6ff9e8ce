# The viewer is driven through a virtual display, so its test needs Xvfb and xdotool.
find_program(OVERLAND_XVFB Xvfb)
find_program(OVERLAND_XDOTOOL xdotool)
if(TARGET overland-viewer AND OVERLAND_XVFB AND OVERLAND_XDOTOOL)
  add_test(NAME Viewer.DrivenByMouseAndKeys COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/drive.sh
                                                    $<TARGET_FILE:overland-cli>)
endif()
