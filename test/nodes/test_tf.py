import pytest
from geometry_msgs.msg import TransformStamped
from std_msgs.msg import Header

from ors3d_ros.apps.rviz import tf_remappings
from ors3d_ros.nodes import qos, tf
from ors3d_ros.nodes.compat import TFMessage


@pytest.mark.parametrize(
    ("links", "camera_x", "rviz_is_remapped"),
    [
        ([("tf", "map", "base", 1), ("tf_static", "base", "camera", 2)], 3, True),
        ([("/tf", "map", "base", 1), ("/tf_static", "base", "camera", 2)], 3, False),
        ([("tf", "map", "base", 1), ("/tf_static", "base", "camera", 2)], 3, True),
        ([("/tf", "map", "base", 1), ("tf_static", "base", "camera", 2)], 3, False),
        ([("tf", "map", "camera", 1), ("/tf", "map", "camera", 50)], 1, True),
        ([("/tf_static", "map", "camera", 50), ("tf_static", "map", "camera", 1)], 1, True),
        # Another robot, with no namespace, is localised, and ours is not yet.
        (
            [("/tf", "map", "odom", 9), ("/tf", "odom", "camera", 9), ("tf", "odom", "camera", 1)],
            None,
            True,
        ),
    ],
)
def test_a_robot_in_a_namespace_follows_its_own_tf(make_graph, links, camera_x, rviz_is_remapped):
    graph, heard = make_graph("robot1"), []
    node = graph.client.node
    tree = tf.listen(node, lambda: heard.append(True))
    for topic, parent, child, x in links:
        link = TransformStamped(header=Header(frame_id=parent), child_frame_id=child)
        link.transform.translation.x = float(x)
        publisher = node.create_publisher(TFMessage, topic, qos.TF_STATIC)
        graph.wait_for(publisher.get_subscription_count)
        publisher.publish(TFMessage(transforms=[link]))
        graph.wait_for(lambda: heard)
        heard.clear()
    if camera_x is None:
        assert tree.ancestry("camera") == ["camera", "odom"]
    else:
        assert tree.lookup("map", "camera")[0, 3] == camera_x
    assert ("/tf:=tf" in tf_remappings(node, 0)) == rviz_is_remapped
