import sys

# The processes that tests start import this package too, and should not have to load pytest.
if pytest := sys.modules.get("pytest"):
    pytest.register_assert_rewrite("tests.support")
