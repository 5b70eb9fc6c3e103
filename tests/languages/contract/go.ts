export const language = 'Go';

export const host = {
  file: 'cart/cart_test.go',
  around: 'package cart\nimport "testing"\n%s',
  classname: 'example.com/cart',
  name: 'TestREQ_001_AddsItems',
};

export const files = {
  'sum/sum_test.go': `package sum
func TestAdds_REQ_001(t *testing.T) {
	// REQ-005
	check(t, "REQ-005")
}
// Verifies REQ-002.
func TestSum(t *testing.T) {
	t.Run("nested", func(t *testing.T) { check(t) })
}
func TestSkipped_REQ_003(t *testing.T) {
	t.Skip("later")
	check(t)
}
func TestEmpty_REQ_004(t *testing.T) {
	// later
}
// Verifies REQ-005.
func helper(t *testing.T) { check(t) }
`,
};
