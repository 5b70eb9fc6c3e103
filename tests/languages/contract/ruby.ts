export const language = 'Ruby';

export const host = {
  file: 'test/cart_test.rb',
  around: 'class CartTest < Minitest::Test\n%s\nend',
  classname: 'CartTest',
  name: 'test_req_001_adds_items',
};

export const files = {
  'spec/sum_spec.rb': `RSpec.describe do
  it 'REQ-001 adds' do
    # REQ-005
    expect(add(1, 2)).to(eq(3), "REQ-005")
  end
  context 'sum', requirement: 'REQ-002' do
    it('nested') { check }
  end
  xit('REQ-003 skipped') { check }
  it 'REQ-004 empty' do
    # later
  end
  # Verifies REQ-005.
  def helper
    check
  end
end
`,
  'test/sum_test.rb': `class SumTest < Minitest::Test
  def test_req_001_adds
    # REQ-005
    assert(add(1, 2) == 3, "REQ-005")
  end
  # Verifies REQ-002.
  class Sum < Minitest::Test
    def test_nested = check
  end
  def test_req_003_skipped
    skip
    check
  end
  def test_req_004_empty
    # later
  end
  # Verifies REQ-005.
  def helper
    check
  end
end
`,
};
