//! Numbers as people type them. One that could mean two things is refused.

use std::fmt::Display;
use std::ops::RangeInclusive;

/// A whole number, such as `12000000`, `12_000_000`, `12e6` or `4.0`.
///
/// `100,000` and `100.000` are refused, since countries disagree on what they mean.
pub fn whole_number(text: &str) -> Result<u64, String> {
    scaled(text, 0)
}

/// A clock rate: a whole number, which may end in `Hz`, `kHz` or `MHz`.
pub fn hertz(text: &str) -> Result<u64, String> {
    let text = text.trim().to_lowercase();
    let number = text.strip_suffix("hz").unwrap_or(&text);
    match (number.strip_suffix('k'), number.strip_suffix('m')) {
        (Some(number), _) => scaled(number, 3),
        (_, Some(number)) => scaled(number, 6),
        _ => scaled(number, 0),
    }
}

/// For a flag: reads a [`whole_number`] within `range`.
pub fn number_in<T>(range: RangeInclusive<T>) -> impl Fn(&str) -> Result<T, String> + Clone
where
    T: TryFrom<u64> + PartialOrd + Display + Clone,
{
    move |text| {
        let number = T::try_from(whole_number(text)?).ok();
        (number.filter(|number| range.contains(number))).ok_or_else(|| {
            format!(
                "expected a number from {} to {}",
                range.start(),
                range.end()
            )
        })
    }
}

/// How the cure for `100,000` ends.
pub const NO_GROUPS: &str = "without commas, points or spaces between the digits";

/// `text` times ten to the `power`. It works on the digits, since a float would round them.
fn scaled(text: &str, power: i32) -> Result<u64, String> {
    let text = text.trim().to_lowercase().replace('_', "");
    let text = text.strip_prefix('+').unwrap_or(&text);
    let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let groups: Vec<_> = text.split([',', '.', ' ', '\'']).collect();
    if let [_, rest @ ..] = &groups[..]
        && (power == 0 && !rest.is_empty() && rest.iter().all(|group| group.len() == 3))
        && let Ok(number) = groups.concat().parse::<u64>()
    {
        return Err(format!("write {number}, {NO_GROUPS}"));
    }
    let exact = || {
        let fraction = fraction.trim_end_matches('0');
        let is_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        let digits = Some(format!("{whole}{fraction}")).filter(|digits| is_digits(digits))?;
        let digits: u128 = digits.parse().ok()?;
        let shift =
            i64::from(exponent.parse::<i16>().ok()?) + i64::from(power) - fraction.len() as i64;
        let scale = 10u128.checked_pow(shift.unsigned_abs().try_into().ok()?)?;
        let number = match shift {
            0.. => digits.checked_mul(scale)?,
            _ => digits.is_multiple_of(scale).then_some(digits / scale)?,
        };
        u64::try_from(number).ok()
    };
    exact().ok_or_else(|| {
        format!(
            "expected a whole number from 0 to {}, such as 1000 or 12e6",
            u64::MAX
        )
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_read_exactly_or_refused() {
        for text in [
            "12000000",
            "12_000_000",
            "12e6",
            "1.2E+7",
            " +12000000.0 ",
            "12 MHz",
            "12000k",
        ] {
            assert_eq!(hertz(text), Ok(12_000_000), "{text}");
        }
        assert_eq!(hertz("25.175MHz"), Ok(25_175_000));
        assert_eq!(whole_number("18446744073709551615"), Ok(u64::MAX));
        for text in [
            "", ".", "e6", "-1", "1.5", "1e-1", "1e20", "1e9999", "nan", "12k", "1,000", "1.000",
        ] {
            assert!(whole_number(text).is_err(), "{text}");
        }
    }
}
