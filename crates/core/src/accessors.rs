//! Results keep their fields private, so that how they are stored may change.

/// Gives a struct a documented method for each field. The method's example is the `let` statement
/// and the value after `=>`. A field is copied, or lent by the method that follows its name.
macro_rules! accessors {
    (
        $type:ident;
        let $name:ident = $example:expr;
        $($(#[$doc:meta])+ $field:ident $(.$lend:ident())? -> $result:ty => $expected:expr;)+
    ) => {
        impl $type {
            $(
                $(#[$doc])+
                #[doc = concat!(
                    "\n```\n# use hanoi_core::*;\nlet ", stringify!($name), " = ", stringify!($example),
                    ";\nassert_eq!(", stringify!($name), ".", stringify!($field), "(), ", stringify!($expected),
                    ");\n# Ok::<(), Error>(())\n```"
                )]
                pub fn $field(&self) -> $result {
                    self.$field$(.$lend())?
                }
            )+
        }
    };
}
pub(crate) use accessors;
