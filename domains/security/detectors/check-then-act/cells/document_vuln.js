async function redeem(code) {
  const coupon = await Coupon.findOne({ code });
  if (!coupon.used) {
    coupon.used = true;
    await coupon.save(); // expect: check-then-act
  }
}
