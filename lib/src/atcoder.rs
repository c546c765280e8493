//! ac-library-rs's modular integers, wherever cplib takes its own.

macro_rules! modular_integer {
    ($kind:ident $modulus:ident) => {
        impl<M: ac_library::$modulus> crate::io::Readable for ac_library::$kind<M> {
            type Output = Self;
            fn read() -> Self {
                Self::new(crate::io::integer::<i128>("an integer"))
            }
        }

        impl<M: ac_library::$modulus> crate::modular::Modular for ac_library::$kind<M> {
            fn modulus() -> u32 {
                Self::modulus()
            }
            fn residue(self) -> u32 {
                self.val()
            }
            fn from_residue(residue: u32) -> Self {
                Self::raw(residue)
            }
        }

        impl<M: ac_library::$modulus> crate::io::Writable for ac_library::$kind<M> {
            fn write(&self) {
                crate::io::Writable::write(&self.val());
            }
        }
    };
}
modular_integer!(StaticModInt Modulus);
modular_integer!(DynamicModInt Id);
