import socket
from fnmatch import fnmatch
from xml.etree import ElementTree

from ors3d_ros.access_policy import AGENT, policy

# An action is these topics and services, as sros2's template has it.
PARTS = {
    "topic": ("feedback", "status"),
    "service": ("send_goal", "cancel_goal", "get_result"),
}
IN_THE_GRAPH = {
    "publish": "publisher",
    "subscribe": "subscriber",
    "reply": "service",
    "request": "client",
}


def allowed(enclave, node, xml=None):
    """Return the full names that the policy gives a node, by what they are to it."""
    profile = ElementTree.fromstring(xml or policy("/r1")).find(
        f"enclaves/enclave[@path='/ors3d/{enclave}']/profiles/profile[@node='{node}']"
    )
    names = {right: set() for right in IN_THE_GRAPH}
    for group in profile:
        [right] = group.attrib
        for name in (own.text.replace("~", node) for own in group):
            name = name if name[0] == "/" else f"/r1/{name}"
            if right in names:
                names[right].add(name)
                continue
            rights = ("publish", "reply") if right == "execute" else ("subscribe", "request")
            for own, parts in zip(rights, PARTS.values(), strict=True):
                names[own] |= {f"{name}/_action/{part}" for part in parts}
    return names


def test_the_policy_allows_just_what_the_running_nodes_use(make_graph):
    graph, xml = make_graph("r1"), policy("/r1", ["ear"])
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    moving = "navigate:=true", "step_mode:=action", "use_sim_time:=true"
    people = "speech:=true", "audio_topic:=ear", "console:=true", f"console_port:={port}"
    graph.start("cli", "up", "namespace:=r1", *moving, *people)
    client = graph.client.node
    graph.wait_for(lambda: set(AGENT) <= set(client.get_node_names()), 200)

    def differences():
        graph.client.spin_until(lambda: False, 0.5)
        odd = []
        for node in AGENT:
            for right, given in allowed("agent", node, xml).items():
                listed = getattr(client, f"get_{IN_THE_GRAPH[right]}_names_and_types_by_node")
                used = {name for name, _ in listed(node, "/r1")} - {"/r1/ear"}
                given -= {"/r1/ear"}
                odd += [(node, own) for own in used if not any(fnmatch(own, g) for g in given)]
                odd += [(node, own) for own in given if not any(fnmatch(u, own) for u in used)]
        return odd

    graph.client.spin_until(lambda: not differences(), 90)
    assert not differences()


def test_only_those_who_command_can_change_anything():
    watch, command = (allowed(enclave, "ors3d_*") for enclave in ("watch", "command"))
    assert watch["publish"] == {"/rosout", "/parameter_events"}
    assert watch["request"] == {"/r1/photograph"}
    assert {"/r1/schedule_task", "/r1/run_task/_action/send_goal"} < command["request"]
    assert watch["subscribe"] < command["subscribe"]
    assert not any("grant/" in name or "navigate" in name for name in command["request"])
