export const language = 'Python';

export const host = {
  file: 'tests/test_cart.py',
  around: 'import pytest\n%s',
  classname: 'tests.test_cart',
  name: 'test_req_001_adds_items',
};

export const files = {
  'tests/test_sum.py': `
import pytest
def test_req_001_adds():
    # REQ-005
    assert add(1, 2) == 3, "REQ-005"
@pytest.mark.requirement("REQ-002")
class TestSum:
    def test_nested(self):
        check()
@pytest.mark.skip
def test_req_003_skipped():
    check()
def test_req_004_empty():
    """Later."""
@pytest.mark.requirement("REQ-005")
def helper():
    check()
`,
};
