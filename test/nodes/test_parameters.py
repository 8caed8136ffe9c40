from rcl_interfaces.srv import DescribeParameters, ListParameters

OF_RCLPY = {"use_sim_time", "start_type_description_service"}


def test_parameters_show_their_meaning_and_range_and_a_misspelt_one_is_named(make_graph):
    graph = make_graph()
    given = ("recheck_notice:=30", "max_late:=.inf", "step_mod:=timed", "laser_range:=3")
    graph.start("nodes.executor", "--ros-args", *(word for pair in given for word in ("-p", pair)))
    graph.wait_for(lambda: graph.timers, 120)
    listed = graph.client.call(ListParameters, "executor/list_parameters", ListParameters.Request())
    request = DescribeParameters.Request(names=sorted(set(listed.result.names) - OF_RCLPY))
    reply = graph.client.call(DescribeParameters, "executor/describe_parameters", request)
    described = dict(zip(request.names, reply.descriptors, strict=True))

    assert all(own.description and own.read_only for own in described.values())
    (seconds,) = described["recheck_notice"].floating_point_range
    assert (seconds.from_value, seconds.to_value) == (0, 3600)
    assert described["max_late"].additional_constraints == "at least 0"
    assert "'timed'" in described["step_mode"].additional_constraints
    assert "step_mod, so it is ignored. Did you mean step_mode?" in graph.log.read_text()
    assert "laser_range" not in graph.log.read_text()
