import pytest

from ors3d_ros.grant.answer import solver_order
from ors3d_ros.grant.decoding import faithful_part, force_answer, write_answer
from ors3d_ros.plan import Reference, Subtask
from ors3d_ros.scheduling import StepKind

TASK = "Run the washing machine (25 minutes) and wipe the dining table (6 minutes)."
DRYER = Subtask(1, "run the dryer", 2400, parallel=True, target_reference=Reference("the dryer"))


@pytest.mark.parametrize(
    ("kind", "sentence", "kept"),
    [
        ("start", "Finally, I will run the dryer for 40 minutes.", True),
        ("recheck", "Then, I will return to check the dryer.", True),
        ("start", "First, I will run the dryer, and give it 4 minutes.", False),
        ("start", "First, I will run the dishwasher.", False),
        ("start", "First, I will run the dryer and", False),
        ("start", f"First, I will run the dryer{' and the dryer' * 5}.", False),
        ("do", "First, I will run the dryer, and give it 40 minutes.", False),
        ("recheck", "Then, I will run the dryer.", False),
    ],
)
def test_a_written_sentence_stands_only_if_it_cannot_mislead(kind, sentence, kept):
    expected = sentence.partition(", ")[2] if kept else ""
    assert faithful_part(sentence, StepKind(kind), DRYER) == expected


def test_the_model_writes_the_types_and_steps_that_it_would_be_forced_to(grant, kitchen_queries):
    given = grant.language, kitchen_queries.tokens, grant.read(TASK).subtasks, solver_order
    written, forced = write_answer(*given), force_answer(*given)
    assert [subtask.parallel for subtask in written.subtasks] == [True, False]
    assert written.sentences == forced.sentences
    assert written.subtasks[1].sentences == ("I will wipe the dining table.",)
    assert len(forced.residuals) == 2
    for reference, residual in forced.residuals.items():
        assert (written.residuals[reference] - residual).norm() < 0.2 * residual.norm()


@pytest.mark.oldest
def test_the_model_never_overrules_a_callers_type(grant):
    given = grant.read([Subtask(0, "wipe the table", 60, parallel=True)]).subtasks
    [subtask] = write_answer(grant.language, None, given, solver_order, typed=True).subtasks
    assert subtask.parallel


def test_with_no_solver_the_model_orders_the_steps_itself(grant):
    order = grant.answer(grant.read(TASK).subtasks, None, solver=None).order
    assert {step.subtask for step in order} == {1, 2}
