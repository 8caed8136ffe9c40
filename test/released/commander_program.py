"""A program from the first release's docs, which has to keep working as it is."""

from ors3d_ros.nodes.commander import Commander

with Commander() as agent:  # or Commander("my_namespace")
    task = "Run the washing machine (25 minutes) and wipe the dining table (6 minutes)."
    print(agent.plan(task).total)  # a dry run, which waits until the agent is ready
    agent.start(task)
    if agent.feedback.awaits_confirmation:
        agent.tell("confirm")
    while not agent.is_complete():
        print(agent.feedback.step)
    for subtask in agent.result():
        print(subtask.text, subtask.state, subtask.reason)
